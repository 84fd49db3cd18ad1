import {
  ATTRIBUTE_SIZES,
  listAttributes,
  type AttributeArray,
  type Mesh,
  type Semantic,
  type VertexAttributes,
} from '../model/mesh.ts';
import { runTimeSliced } from '../util/time-slicing.ts';

/** Returns new attributes in which vertex i is a copy of the vertex `sourceVertices[i]`. */
export async function gatherVertices(
  mesh: Mesh,
  sourceVertices: Uint32Array,
): Promise<Pick<Mesh, 'attributes' | 'vertexCount'>> {
  const vertexCount = sourceVertices.length;
  const attributes: Partial<Record<Semantic, AttributeArray>> = {};
  for (const [semantic, source] of listAttributes(mesh)) {
    const size = ATTRIBUTE_SIZES[semantic];
    const ArrayType = source.constructor as new (length: number) => AttributeArray;
    const target = (attributes[semantic] = new ArrayType(vertexCount * size));
    await runTimeSliced(vertexCount, (start, end) => {
      for (let vertex = start; vertex < end; vertex++) {
        for (let i = 0; i < size; i++)
          target[vertex * size + i] = source[sourceVertices[vertex] * size + i];
      }
    });
  }
  return { attributes: attributes as VertexAttributes, vertexCount };
}
