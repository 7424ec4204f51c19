// Pairs files with those that only add to them: a picture's world file, or a levelX recording's meta files.

const OF_PICTURE = /\.(pn?gw|jp?e?gw|ti?f?fw|wld|prj)$|\.\w+\.aux\.xml$/i;
const OF_RECORDING = /(tracks|recording)Meta\.csv$/i;

export const isSidecar = ({ name }: File) => OF_PICTURE.test(name) || OF_RECORDING.test(name);

export function belongsTo(sidecar: File, { name }: File): boolean {
  const [own, main] = OF_RECORDING.test(sidecar.name)
    ? [sidecar.name.replace(OF_RECORDING, ""), /^(.*)tracks\.csv(\.gz)?$/i.exec(name)?.[1]]
    : [sidecar.name.replace(OF_PICTURE, ""), /^(.*)\.(png|jpe?g|tiff?)$/i.exec(name)?.[1]];
  return own.toLowerCase() === main?.toLowerCase();
}
