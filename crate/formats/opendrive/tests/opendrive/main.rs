mod links;
mod objects;
mod revisions;
mod roadside;
mod shapes;
mod signals;
