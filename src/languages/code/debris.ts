export { blameMarkers as explained, markerFaults as debrisIn } from './markers.ts';
