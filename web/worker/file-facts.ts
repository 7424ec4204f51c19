/** An elevation model or projector information, which is no map but adds to one. */
export const isCompanion = (name: string) => /\.(tiff?|ya?ml|aux\.xml)$/i.test(name);

export const sizeOf = (files: File[]) => files.reduce((sum, { size }) => sum + size, 0);
