// Stores files in this browser's IndexedDB.

const DATABASE_NAME = 'lit-model-playground';
/** Records by their `id`. */
const FILE_SETS = 'file-sets';
/** The files that the front page passes to the playground. */
const PENDING_FILES = 'pending-files';

/** Runs `operate` on an object store. Resolves to the result of its request, after the commit. */
async function runTransaction(storeName, operate) {
  const database = await new Promise((resolve, reject) => {
    const request = indexedDB.open(DATABASE_NAME, 1);
    request.onupgradeneeded = () => {
      request.result.createObjectStore(FILE_SETS, { keyPath: 'id' });
      request.result.createObjectStore(PENDING_FILES, { autoIncrement: true });
    };
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
  return new Promise((resolve, reject) => {
    const transaction = database.transaction(storeName, 'readwrite');
    const request = operate(transaction.objectStore(storeName));
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error);
    database.close();
  });
}

/** Resolves to a map from id to record. */
export async function readFileSets() {
  const fileSets = await runTransaction(FILE_SETS, (store) => store.getAll());
  return new Map(fileSets.map((fileSet) => [fileSet.id, fileSet]));
}

/** Adds the `fileSets` that are not stored, and deletes all others. */
export const replaceFileSets = (fileSets) =>
  runTransaction(FILE_SETS, (store) => {
    const request = store.getAllKeys();
    request.onsuccess = () => {
      const storedIds = new Set(request.result);
      for (const fileSet of fileSets) if (!storedIds.delete(fileSet.id)) store.put(fileSet);
      for (const id of storedIds) store.delete(id);
    };
    return request;
  });

export const putPendingFiles = (files) =>
  runTransaction(PENDING_FILES, (store) => store.put(files));

/** Resolves to the files of the last `putPendingFiles`, if any, and deletes them. */
export async function takePendingFiles() {
  const fileLists = await runTransaction(PENDING_FILES, (store) => {
    const request = store.getAll();
    store.clear();
    return request;
  });
  return fileLists.at(-1);
}
