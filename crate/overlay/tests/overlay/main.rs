mod clouds;
mod damage;
mod photos;
mod replay;
mod support;
mod vectors;
