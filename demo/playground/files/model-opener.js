import { createState, setLocalModel, setLocalPanorama } from '../state/state.js';
import {
  analyzeFileSet,
  createModelFileSet,
  createPanoramaFileSet,
  isPanorama,
  isSupplement,
} from './file-sets.js';

/** A file on disk becomes unreadable once it is moved or saved again. */
const copyFile = async (file) => new File([await new Response(file.stream()).blob()], file.name);

/** Commits a model only once it has loaded, so a wrong file rejects and changes nothing. */
export class ModelOpener {
  #store;
  #viewer;

  constructor(store, viewer) {
    this.#store = store;
    this.#viewer = viewer;
  }

  /** Opens a model, a panorama, or the files that the current model lacks. */
  async openFiles(selection) {
    if (!selection.length) return;
    const files = await Promise.all(selection.map(copyFile));
    const store = this.#store;
    const { localModel } = store.state;
    const warnings = this.#viewer.element.model?.warnings ?? [];
    if (await isPanorama(files, warnings)) return this.openPanorama(files[0]);
    const fileSet = createModelFileSet(
      isSupplement(files, localModel, warnings) ? [...localModel.files, ...files] : files,
    );
    await this.#commitIfLoaded(setLocalModel(store.state, fileSet), async ({ format }) => {
      const analyzedFileSet = await analyzeFileSet(fileSet, format);
      return setLocalModel(store.state, analyzedFileSet);
    });
  }

  openPanorama(file) {
    this.#store.commit(setLocalPanorama(this.#store.state, createPanoramaFileSet(file)));
  }

  openUrl(src) {
    const state = createState(src);
    return this.#commitIfLoaded(state, () => state);
  }

  /** @param completeState Takes the loaded model's description, and returns the state to commit. */
  #commitIfLoaded(candidate, completeState) {
    return this.#viewer.withState(candidate, async (isCurrent) => {
      const model = await this.#viewer.element.ready;
      const state = isCurrent() && (await completeState(model));
      if (isCurrent()) this.#store.replace(state);
    });
  }
}
