mod detail;
mod earthworks;
mod junctions;
mod markings;
mod surfaces;
