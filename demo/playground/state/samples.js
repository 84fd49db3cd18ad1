/** The attributes that each sample model starts with. */
export const SAMPLES = [
  { src: 'models/car.obj', alt: 'A red coupé', ground: '', shadow: '' },
  { src: 'models/vessel.obj', alt: 'A porcelain vase', ground: '' },
  { src: 'models/gearbox.obj', alt: 'A gearbox', ground: '', edges: '', unit: 'mm' },
  { src: 'models/relief.obj', alt: 'A stone medallion' },
  { src: 'models/orbit.obj', alt: 'A torus and a sphere', ground: '' },
];
