// The entry point of `lit-model`. This import must stay first.
import './element/lit-html-policy.ts';
import { LitModelLight } from './element/lit-model-light.ts';
import { LitModel } from './element/lit-model.ts';

export type { CameraOrbit } from './element/controllers/camera-controller.ts';
export type { ModelInfo } from './element/controllers/load-controller.ts';
export type { GroupPart, Part } from './element/css/part-styles.ts';
export type {
  CameraChangeEvent,
  LightChangeEvent,
  LitModelEventMap,
  MeasureEvent,
  ModelErrorEvent,
  ModelWarningEvent,
  SectionChangeEvent,
} from './element/events.ts';
export type { SetCameraOptions } from './element/lit-model.ts';
export type { Messages } from './element/messages.ts';
export type { ExportOptions } from './features/export-glb.ts';
export type { PickResult, ProjectResult } from './features/picking.ts';
export type { SnapshotOptions } from './features/snapshot.ts';
export type { ResolveUrl } from './io/url-resolver.ts';
export { ModelError, type ErrorCode } from './model/errors.ts';
export type { UpAxis } from './model/model.ts';
export type { ModelWarning, WarningCode } from './model/warnings.ts';
export { LitModel, LitModelLight };

declare global {
  interface HTMLElementTagNameMap {
    'lit-model': LitModel;
    'lit-model-light': LitModelLight;
  }
}

// A page may load the script twice.
if (!customElements.get('lit-model')) {
  customElements.define('lit-model-light', LitModelLight);
  customElements.define('lit-model', LitModel);
}
