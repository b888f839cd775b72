//! The tuning loop: compare, export, bake, watch the source, dump and record.

mod bake;
mod bake_files;
mod compare;
mod declarations;
mod every_type;
mod export;
mod fixture;
mod manual;
mod properties;
mod rebuild;
mod record;
mod settings;
mod watch;
