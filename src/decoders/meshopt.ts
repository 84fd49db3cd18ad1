import { MeshoptDecoder } from 'meshoptimizer/decoder';

export default MeshoptDecoder.ready.then(() => MeshoptDecoder);
