import { html } from 'lit';
import { renderCameraSection } from './camera-section.js';
import { renderHotspotSection } from './hotspot-section.js';
import { renderLightingSection } from './lighting-section.js';
import { renderModelSection } from './model-section.js';
import { renderPartListSection, renderSurfaceSection } from './part-sections.js';

/** @param names Attribute names, separated by white space. */
const listFields = (names) => (app) => app.renderFields(...names.split(/\s+/));

/** The common sections come first, and start open. */
const SECTIONS = [
  { id: 'model', title: 'Model', render: renderModelSection, isOpen: true },
  { id: 'surface', title: 'Colour and finish', render: renderSurfaceSection, isOpen: true },
  { id: 'lighting', title: 'Lighting', render: renderLightingSection, isOpen: true },
  { id: 'camera', title: 'Camera', render: renderCameraSection },
  { id: 'hotspots', title: 'Hotspots and tour', render: renderHotspotSection },
  { id: 'parts', title: 'Show and hide parts', render: renderPartListSection },
  {
    id: 'inspection',
    title: 'Inspection',
    render: listFields(
      'section explode edges dimensions measure unit toolbar section-color edge-color',
    ),
  },
  {
    id: 'advanced-lighting',
    title: 'Advanced lighting',
    render: listFields(`light-color light-intensity ambient-color shadow-intensity shadow-softness
      occlusion-intensity tone-mapping light-marker light-position light-type light-space light-range`),
  },
  {
    id: 'advanced-surface',
    title: 'Advanced surface',
    render: listFields(`color shininess specular-color shading normals wireframe cull-face two-sided
      back-color`),
  },
  {
    id: 'advanced-camera',
    title: 'Advanced camera',
    render: listFields(`camera-orbit camera-target min-camera-orbit max-camera-orbit field-of-view
      projection controls rotation-per-second camera-group`),
  },
  { id: 'loading', title: 'Loading', render: listFields('poster loading mtl crossorigin') },
];

export const renderPanel = (app) =>
  SECTIONS.map(
    ({ id, title, render, isOpen }) => html`
      <details id="${id}-section" ?open=${isOpen}>
        <summary><h2>${title}</h2></summary>
        <div class="section-body">${render(app)}</div>
      </details>
    `,
  );
