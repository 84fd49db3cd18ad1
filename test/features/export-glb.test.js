import { executeServerCommand } from '@web/test-runner-commands';
import { expect } from 'chai';
import { MeshoptDecoder } from 'meshoptimizer/decoder';
import { Box3, Vector3 } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { expectNear, expectRejection } from '../support/assertions.js';
import { BLUE, GREEN, RED, WHITE } from '../support/colors.js';
import { createModelElement, getShadowPart, loadModel } from '../support/dom.js';
import { createSquareGltf, splitGlb } from '../support/gltf.js';
import {
  createBoxObj,
  createModelFiles,
  createRectangleObj,
  createSphereObj,
  LAYERED_SQUARES,
  SQUARE,
  translateObj,
  UV_SQUARE,
} from '../support/models.js';
import { computeMismatchRatio, getSidePixels, readSnapshotPixels } from '../support/pixels.js';
import { createPng, createSplitPng, CUTOUT_FILES } from '../support/textures.js';
import { AMBIENT_ONLY, ORTHO_VIEW } from '../support/views.js';
import { waitUntil } from '../support/wait.js';

const SIZE = { width: 96, height: 96 };
const BLACK = [0, 0, 0, 255];
const toGray = (value) => [value * 255, value * 255, value * 255, 255];
const RED_GREEN_PNG = await createSplitPng(RED, GREEN);
const MASK_PNG = await createPng((_, v) => (v < 0.5 ? BLACK : WHITE));
const SPHERE = createSphereObj(12);

/** Exports `source`, checks the file with the Khronos validator, and loads it in a new element. */
async function exportAndReload(source, options, attributes = '') {
  const blob = await source.exportGlb(options);
  const bytes = new Uint8Array(await blob.arrayBuffer());
  const { issues } = await executeServerCommand('validate-gltf', bytes.toBase64());
  expect(issues.messages.filter(({ severity }) => severity === 0)).to.eql([]);
  const copy = createModelElement(attributes);
  expect((await copy.load(blob)).warnings).to.eql([]);
  return { copy, bytes, ...splitGlb(bytes) };
}

const listParts = ({ model }) =>
  [model.groups, model.materials].map((parts) => parts.map(({ name, part }) => [name, part]));

const ROUND_TRIP_CASES = {
  'a model without materials': SPHERE,
  'a metal with a clear coat and strong emission': createModelFiles(
    SPHERE,
    'Kd 0.9 0.6 0.2\nPm 1\nPr 0.3\nPc 1\nKe 1.2 0 0',
  ),
  'glass with a halo': createModelFiles(SPHERE, 'Kd 0.2 0.4 0.9\nKs 1 1 1\nNs 200\nd -halo 0.3'),
  'vertex colors on some vertices': `${SQUARE.replace(/^v .*/gm, '$& 1 0.5 0')}${createRectangleObj(1, -1, 2, 1)}`,
  'lines and points': `${SQUARE}v -1 2 0\nv 1 2 0\nv 0 3 0\nl 5 6\np 7\n`,
  'a tiled texture, and faces without UVs': createModelFiles(
    UV_SQUARE + createRectangleObj(1, -1, 2, 1),
    'Kd 0 0 1\nmap_Kd -s 2 3 -o 0.25 0.1 a.png',
    { 'a.png': await createPng((u, v) => (u < 0.5 === v < 0.25 ? RED : GREEN)) },
  ),
  'a cutout': CUTOUT_FILES,
  'a separate opacity map': createModelFiles(UV_SQUARE, 'map_Kd a.png\nmap_d b.png', {
    'a.png': RED_GREEN_PNG,
    'b.png': MASK_PNG,
  }),
  'separate roughness and metallic maps': createModelFiles(
    UV_SQUARE,
    'Kd 1 0.8 0.2\nmap_Pr a.png\nmap_Pm b.png',
    { 'a.png': await createPng((u) => toGray(u)), 'b.png': MASK_PNG },
  ),
  'a height map': createModelFiles(UV_SQUARE, 'Kd 0.8 0.8 0.8\nbump -bm 4 a.png', {
    'a.png': await createPng(
      (u, v) => toGray(0.5 + Math.sin(u * 12.566) / 4 + Math.sin(v * 6.283) / 4),
      128,
      128,
    ),
  }),
  'baked lighting': createModelFiles(UV_SQUARE, 'illum 0\nmap_Kd a.png', {
    'a.png': RED_GREEN_PNG,
  }),
  'a face with a different material on each side': {
    'model.obj': `mtllib m.mtl\nusemtl a\n${SQUARE}usemtl b\nf 4 3 2 1\n`,
    'm.mtl': 'newmtl a\nKd 1 0 0\nnewmtl b\nKd 0 0 1',
  },
  'groups in objects, whose part names collide': `o car\ng Cube.001\n${SQUARE}g Cube 001\n${createRectangleObj(1, -1, 2, 1)}o cart\ng Cube.001\n${createRectangleObj(2, -1, 3, 1)}`,
  'a glTF with transparent vertex colors': {
    'model.obj': createSquareGltf(
      { alphaMode: 'BLEND' },
      { COLOR_0: [0, 1, 1, 0].map((alpha) => [1, 0.2, 0, alpha]) },
    ).toGlb(),
  },
  'a glTF with a rotated, mirrored texture': {
    'model.obj': createSquareGltf(
      {
        pbrMetallicRoughness: {
          metallicFactor: 0,
          baseColorTexture: {
            index: 0,
            extensions: {
              KHR_texture_transform: { rotation: 0.5, scale: [2, -3], offset: [0.1, 0.2] },
            },
          },
        },
      },
      {},
      {
        extensionsUsed: ['KHR_texture_transform'],
        images: [{ uri: 'a.png' }],
        textures: [{ source: 0, sampler: 0 }],
        samplers: [{ wrapS: 33648 }],
      },
    ).toGlb(),
    'a.png': RED_GREEN_PNG,
  },
};

describe('exportGlb', () => {
  for (const [name, files] of Object.entries(ROUND_TRIP_CASES)) {
    it(`gives the same picture and parts for ${name}`, async () => {
      const source = await loadModel(files);
      const { copy } = await exportAndReload(source);
      expect(listParts(copy)).to.eql(listParts(source));
      expect(
        computeMismatchRatio(
          await readSnapshotPixels(source, SIZE),
          await readSnapshotPixels(copy, SIZE),
        ),
      ).to.be.below(0.01);
    });
  }

  it('stands the model upright, and keeps its lengths in survey coordinates', async () => {
    const source = await loadModel(translateObj(createBoxObj(1, 2, 3), [5e5, 4e6, 100]), 'up="z"');
    const { min, max } = (await exportAndReload(source)).copy.model.bounds;
    expectNear([...min, ...max], [5e5 - 1, 97, -4e6 - 2, 5e5 + 1, 103, -4e6 + 2], 1e-4);
  });

  it('labels lengths as the source did: in metres only for glTF', async () => {
    const readLabel = async (element) => {
      await waitUntil(() => getShadowPart(element, 'label'));
      return getShadowPart(element, 'label').textContent.trim();
    };
    for (const [file, expected] of [
      [SQUARE, /^2$/],
      [createSquareGltf().toGlb(), /^2\sm$/],
    ]) {
      const { copy } = await exportAndReload(
        await loadModel({ 'model.obj': file }, 'up="y" hidden'),
        {},
        'dimensions',
      );
      expect(await readLabel(copy)).to.match(expected);
    }
  });

  it('opens in three.js, with its names and its size', async () => {
    const blob = await (await loadModel(CUTOUT_FILES, 'up="y"')).exportGlb();
    const { scene } = await new GLTFLoader()
      .setMeshoptDecoder(MeshoptDecoder)
      .parseAsync(await blob.arrayBuffer(), '');
    const materials = scene.getObjectsByProperty('isMesh', true).map(({ material }) => material);
    expect(materials.map(({ name, map }) => [name, !!map])).to.have.deep.members([
      ['fence', true],
      ['wall', false],
    ]);
    expectNear(new Box3().setFromObject(scene).getSize(new Vector3()).toArray(), [2, 2, 0.5], 1e-4);
  });

  it('keeps a part that is 100,000 times smaller than the model', async () => {
    const terrain = Array.from({ length: 400 }, (_, i) =>
      createRectangleObj(i - 200, -50, i - 199, 50),
    ).join('');
    const source = await loadModel(
      `g terrain\n${terrain}g screw\n${createRectangleObj(0, 0, 0.004, 0.004, 0.5)}`,
      'up="y"',
    );
    const { min, max } = (await exportAndReload(source)).copy.model.groups[1].bounds;
    expectNear([max[0] - min[0], max[1] - min[1]], [0.004, 0.004], 0.0004);
  });

  it('keeps the bytes of an image, unless maxTextureSize is smaller', async () => {
    const png = await createPng((u) => (u < 0.5 ? RED : BLUE), 256, 128);
    const source = await loadModel(createModelFiles(UV_SQUARE, 'map_Kd a.png', { 'a.png': png }));
    const getImage = ({ json, binary }) => {
      const { byteOffset = 0, byteLength } = json.bufferViews[json.images[0].bufferView];
      return binary.slice(byteOffset, byteOffset + byteLength);
    };
    expect(getImage(await exportAndReload(source))).to.eql(new Uint8Array(await png.arrayBuffer()));
    const scaled = await exportAndReload(
      source,
      { maxTextureSize: 96 },
      `${ORTHO_VIEW} ${AMBIENT_ONLY}`,
    );
    expect(await createImageBitmap(new Blob([getImage(scaled)]))).to.include({
      width: 96,
      height: 48,
    });
    expectNear(getSidePixels(await readSnapshotPixels(scaled.copy)), [...RED, ...BLUE], 4);
  });

  it('meets maxTriangles, and keeps the silhouette and the border between materials', async () => {
    const faces = createSphereObj(60).split(/^(?=f )/m);
    const half = Math.floor(faces.length / 2);
    const obj = `mtllib m.mtl\nusemtl a\n${faces.slice(0, half).join('')}usemtl b\n${faces.slice(half).join('')}`;
    const view = `${ORTHO_VIEW} ${AMBIENT_ONLY}`;
    const source = await loadModel(
      { 'model.obj': obj, 'm.mtl': 'newmtl a\nKd 1 0 0\nnewmtl b\nKd 0 0 1' },
      view,
    );
    const { copy } = await exportAndReload(source, { maxTriangles: 2000 }, view);
    expect(copy.model.triangles).to.be.within(1800, 2000);
    expect(
      computeMismatchRatio(await readSnapshotPixels(source), await readSnapshotPixels(copy)),
    ).to.be.below(0.04);
    expect((await exportAndReload(source, { maxTriangles: 1 })).copy.model.triangles).to.equal(1);
  });

  it('keeps every part name if maxTriangles empties a group', async () => {
    const source = await loadModel(
      `g a.1\nusemtl m.1\n${createRectangleObj(5, 0, 5.01, 0.01)}g a-1\nusemtl m-1\n${SPHERE}`,
    );
    expect(listParts((await exportAndReload(source, { maxTriangles: 2 })).copy)).to.eql(
      listParts(source),
    );
  });

  it('keeps points apart that are a millionth of the model from each other', async () => {
    const source = await loadModel(
      'g far\nv 0 0 0\nv 1000 0 0\np 1 2\ng near\nv 500 0 0\nv 500.001 0 0\np 3 4\n',
      'up="y"',
    );
    const { min, max } = (await exportAndReload(source)).copy.model.groups[1].bounds;
    expect(max[0] - min[0]).to.be.closeTo(0.001, 0.0002);
  });

  it('keeps the color of transparent texels in an image that it repacks', async () => {
    const { json, binary } = await exportAndReload(
      await loadModel(ROUND_TRIP_CASES['a separate opacity map']),
    );
    const { byteOffset = 0, byteLength } = json.bufferViews[json.images[0].bufferView];
    const { data } = await executeServerCommand(
      'decode-png',
      binary.slice(byteOffset, byteOffset + byteLength).toBase64(),
    );
    expect(data.slice(-4)).to.eql([0, 255, 0, 0]);
  });

  it('writes a dense mesh that validates and looks the same', async () => {
    const source = await loadModel(
      createSphereObj(170),
      AMBIENT_ONLY.replace('"0"', '"1"').replace('#fff', '#000'),
    );
    const { copy, bytes } = await exportAndReload(
      source,
      {},
      AMBIENT_ONLY.replace('"0"', '"1"').replace('#fff', '#000'),
    );
    expect(bytes.length / source.model.triangles).to.be.below(6);
    expect(
      computeMismatchRatio(
        await readSnapshotPixels(source, SIZE),
        await readSnapshotPixels(copy, SIZE),
      ),
    ).to.be.below(0.01);
  });

  it('exports a model that has never been on screen', async () => {
    const source = await loadModel(CUTOUT_FILES, 'loading="eager" hidden');
    expect(
      (await exportAndReload(source)).json.materials.map(({ alphaMode }) => alphaMode),
    ).to.include('MASK');
  });

  it('rejects without a model, and for a limit below 1', async () => {
    expect((await expectRejection(createModelElement().exportGlb())).message).to.match(
      /loaded model/,
    );
    expect(
      await expectRejection((await loadModel(LAYERED_SQUARES)).exportGlb({ maxTriangles: 0 })),
    ).to.be.instanceOf(RangeError);
  });

  it('opens a file of export version 1', async () => {
    const element = createModelElement(
      `src="/fixtures/gltf/export-v1.glb" ${ORTHO_VIEW} ${AMBIENT_ONLY}`,
    );
    expect(await element.ready).to.deep.include({ triangles: 4, warnings: [] });
    expect(listParts(element).map((parts) => parts.map(([, part]) => part))).to.eql([
      ['group-sign', 'group-left-half', 'group-right'],
      ['material-paint', 'material-print'],
    ]);
    expectNear(getSidePixels(await readSnapshotPixels(element)), [...BLUE, ...GREEN]);
  });
});
