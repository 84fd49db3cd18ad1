// The three.js viewer with STLLoader and PLYLoader.
import { Group, Mesh, MeshStandardMaterial } from 'three';
import { PLYLoader } from 'three/addons/loaders/PLYLoader.js';
import { STLLoader } from 'three/addons/loaders/STLLoader.js';
import { showObject } from './three.js';

globalThis.loadModel = (url) =>
  showObject(
    new (url.endsWith('.stl') ? STLLoader : PLYLoader)().loadAsync(url).then((geometry) => {
      if (!geometry.attributes.normal) geometry.computeVertexNormals();
      return new Group().add(new Mesh(geometry, new MeshStandardMaterial()));
    }),
  );
