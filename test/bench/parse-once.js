// Prints the duration in ms of one cold parse. Arguments: viewer name, OBJ path.
import { readFileSync } from 'node:fs';

const [viewer, path] = process.argv.slice(2);
const bytes = readFileSync(path);
let parseInput;
if (viewer === 'three') {
  const { OBJLoader } = await import('three/addons/loaders/OBJLoader.js');
  const text = bytes.toString();
  parseInput = () => new OBJLoader().parse(text);
} else {
  const { parseObj } = await import('../../dist/obj.js');
  parseInput = () => parseObj(bytes);
}
const startTime = performance.now();
await parseInput();
console.log(performance.now() - startTime);
