// A typical three.js OBJ viewer: OBJLoader, MTLLoader and OrbitControls.
import {
  AmbientLight,
  Box3,
  DirectionalLight,
  PerspectiveCamera,
  Scene,
  Vector3,
  WebGLRenderer,
} from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { MTLLoader } from 'three/addons/loaders/MTLLoader.js';
import { OBJLoader } from 'three/addons/loaders/OBJLoader.js';

globalThis.loadModel = async (url, libraryUrl) => {
  const loader = new OBJLoader();
  // Best case for three.js: `libraryUrl` is known in advance, and renderer creation overlaps
  // loading.
  const materialsPromise =
    libraryUrl &&
    new MTLLoader().loadAsync(libraryUrl).then(
      (materials) => loader.setMaterials(materials),
      () => {},
    );
  const objectPromise = Promise.resolve(materialsPromise).then(() => loader.loadAsync(url));
  await materialsPromise;
  return showObject(objectPromise);
};

export async function showObject(objectPromise) {
  const renderer = new WebGLRenderer({ antialias: true, alpha: true });
  renderer.setSize(800, 600);
  document.body.append(renderer.domElement);
  const object = await objectPromise;

  const box = new Box3().setFromObject(object);
  const size = box.getSize(new Vector3());
  const radius = size.length() / 2;
  const camera = new PerspectiveCamera(30, 4 / 3, radius, radius * 6);
  const controls = new OrbitControls(camera, renderer.domElement);
  camera.position
    .setFromSphericalCoords(radius * 2.6, 1.26, 0.62)
    .add(box.getCenter(controls.target));
  const light = new DirectionalLight(0xffffff, 2);
  light.position.set(2, 3, 4);
  const scene = new Scene().add(object, light, new AmbientLight(0xffffff, 0.6));
  const renderFrame = () => {
    renderer.render(scene, camera);
    renderer.getContext().readPixels(0, 0, 1, 1, 6408, 5121, new Uint8Array(4));
    globalThis.onFrame?.();
  };
  controls.update();
  let frameRequestId = 0;
  controls.addEventListener('change', () => {
    cancelAnimationFrame(frameRequestId);
    frameRequestId = requestAnimationFrame(renderFrame);
  });
  renderFrame();
  const meshes = object.children.filter((child) => child.isMesh);
  return {
    triangles: meshes.reduce((sum, mesh) => sum + mesh.geometry.attributes.position.count / 3, 0),
    size: size.toArray(),
  };
}
