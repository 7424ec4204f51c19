/** Holds all that a map is opened from. */
export interface MapRequest {
  files: File[];
  /** Is true if the map takes its heights from its elevation model. */
  isDraped: boolean;
  /** Names the format's variants that are turned on. */
  variants: string[];
  /** Says whether the tiles of a baked map are fetched with the user's cookies, as its manifest was. */
  credentials: RequestCredentials;
}
