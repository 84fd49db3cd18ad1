// Reads the files that a user selects or drops. The name of each is its relative path.

/** Returns the files of a file input, and clears it so that the same files can be selected again. */
export function takeSelectedFiles(input) {
  const files = [...input.files].map(
    (file) => new File([file], file.webkitRelativePath || file.name),
  );
  input.value = '';
  return files;
}

/** Calls `onDrop` with a promise of the files of each drop on the page. */
export function listenForDrops(onDrop) {
  for (const type of ['dragover', 'dragleave', 'drop']) {
    document.addEventListener(type, (event) => {
      if (!event.dataTransfer.types.includes('Files')) return;
      event.preventDefault();
      document.body.classList.toggle('drag-over', type === 'dragover');
      if (type === 'drop') onDrop(readDroppedFiles(event.dataTransfer));
    });
  }
}

async function readDroppedFiles({ items, files }) {
  const entries = [...items].map((item) => item.webkitGetAsEntry());
  return entries.every(Boolean) ? readEntryFiles(entries) : [...files];
}

async function readEntryFiles(entries) {
  const files = [];
  for (const entry of entries) {
    if (entry.isFile) {
      files.push(
        new File(
          [await new Promise((...callbacks) => entry.file(...callbacks))],
          entry.fullPath.slice(1),
        ),
      );
      continue;
    }
    const reader = entry.createReader();
    for (
      let batch;
      (batch = await new Promise((...callbacks) => reader.readEntries(...callbacks))).length;
    ) {
      files.push(...(await readEntryFiles(batch)));
    }
  }
  return files;
}
