//! Regression tests, by the kind of fault. Each kind is tried with every writer, format and caller
//! that can cause it.

mod callbacks;
mod fixture;
mod game;
mod leaks;
mod lost_settings;
mod ordinary_files;
mod player_file;
mod reloads;
mod resources;
mod writers;
mod wrong_values;
