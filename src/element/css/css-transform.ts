import type { Matrix } from '../../scene/matrix.ts';

const parseNumbers = (value: string): number[] =>
  value === 'none' ? [] : value.split(' ').map(parseFloat);

/** Combines the computed transform properties. Returns undefined if all four are `none`. */
export function readCssTransform(style: CSSStyleDeclaration): Matrix | undefined {
  const { translate, rotate, scale, transform } = style;
  if ([translate, rotate, scale, transform].every((value) => value === 'none')) return undefined;
  const [scaleX = 1, scaleY = scaleX, scaleZ = 1] = parseNumbers(scale);
  // `rotate` is "ANGLE", "AXIS_NAME ANGLE" or "X Y Z ANGLE".
  const rotateTerms = parseNumbers(rotate);
  const axisName = rotateTerms.length > 1 ? rotate[0] : 'z';
  const [axisX, axisY, axisZ] =
    rotateTerms.length > 2 ? rotateTerms : ['x', 'y', 'z'].map((name) => Number(name === axisName));
  const matrix = new DOMMatrix()
    .translate(...parseNumbers(translate))
    .rotateAxisAngle(axisX, axisY, axisZ, rotateTerms.at(-1))
    .scale(scaleX, scaleY, scaleZ)
    .multiply(new DOMMatrix(transform));
  return [...matrix.toFloat64Array()];
}
