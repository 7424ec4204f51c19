mod cut_out;
mod edits;
mod part_frames;
