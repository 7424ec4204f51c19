mod inspector;
mod locate;
mod routes;
mod styling;
