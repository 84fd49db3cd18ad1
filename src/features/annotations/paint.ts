import type { Annotation, ScreenPoint } from './annotation.ts';
import { layOutLabels } from './layout.ts';

/** A halo keeps a line visible on a background of its own color. */
const COLORS = {
  dimension: { line: '#7b808a', halo: '#ffffff33', label: '#2a2c31' },
  measurement: { line: '#0b63e5', halo: '#ffffffd9', label: '#0b63e5' },
};
const TICK_PX = 5;
const LABEL_HEIGHT_PX = 22;

/** Draws the lines. The context's unit must be one CSS pixel. */
export function paintLines(
  context: CanvasRenderingContext2D,
  annotations: readonly Annotation[],
): void {
  context.lineCap = 'round';
  for (const { start, end, type } of annotations) {
    const [line, dots] = [new Path2D(), new Path2D()];
    const angle = Math.atan2(end[1] - start[1], end[0] - start[0]);
    const [tickX, tickY] = [Math.sin(angle) * TICK_PX, -Math.cos(angle) * TICK_PX];
    line.moveTo(...start);
    line.lineTo(...end);
    for (const [x, y] of [start, end]) {
      if (type === 'measurement') dots.roundRect(x - 3, y - 3, 6, 6, 3);
      else {
        line.moveTo(x - tickX, y - tickY);
        line.lineTo(x + tickX, y + tickY);
      }
    }
    line.addPath(dots);
    const width = type === 'measurement' ? 2 : 1.25;
    for (const [strokeStyle, lineWidth] of [
      [COLORS[type].halo, width + 2],
      [COLORS[type].line, width],
    ]) {
      Object.assign(context, { strokeStyle, lineWidth }).stroke(line);
    }
    context.fillStyle = COLORS[type].line;
    context.fill(dots);
  }
}

/** Draws the labels as the element's default styles show them. On screen they are elements instead. */
export function paintLabels(
  context: CanvasRenderingContext2D,
  annotations: readonly Annotation[],
  canvasSize: ScreenPoint,
): void {
  Object.assign(context, {
    font: '500 12px system-ui',
    textAlign: 'center',
    textBaseline: 'middle',
  });
  const sizes = annotations.map(({ label }): ScreenPoint => [
    context.measureText(label).width + 16,
    LABEL_HEIGHT_PX,
  ]);
  layOutLabels(annotations, sizes, canvasSize).forEach(([x, y], index) => {
    const [width, height] = sizes[index];
    context.beginPath();
    context.roundRect(x - width / 2, y - height / 2, width, height, height / 2);
    context.fillStyle = COLORS[annotations[index].type].label;
    context.fill();
    context.fillStyle = '#fff';
    context.fillText(annotations[index].label, x, y + 0.5);
  });
}
