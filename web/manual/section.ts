/** The search finds sections, each of which runs from one heading to the next. */
export interface Section {
  /** This is the section's address. */
  id: string;
  page: string;
  title: string;
  text: string;
}
