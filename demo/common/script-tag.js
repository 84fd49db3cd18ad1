export const SCRIPT_TAG = '<script type="module" src="lit-model.js"></script>';
