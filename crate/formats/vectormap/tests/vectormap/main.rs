mod links;
mod vector_map;
