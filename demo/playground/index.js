// The playground's entry point: restores the saved history, and starts the application.
import { restoreStates } from './state/persistence.js';
import { createDefaultState } from './state/state.js';
import { Store } from './state/store.js';
import { PlaygroundApp } from './ui/playground-app.js';

const states = await restoreStates().catch(() => null);
const app = new PlaygroundApp(new Store(states?.length ? states : [createDefaultState()]));
if (!states) app.showMessage('Your saved work could not be read, so this is a fresh start.');
document.querySelector('main').append(app);
