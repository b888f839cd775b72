//! What every other module needs: the caller's context, budgets, output and redaction.

mod bridges;
pub mod budget;
pub mod cfg_text;
pub mod context;
pub mod log;
pub mod name_map;
pub mod output;
pub mod pattern;
pub mod redaction;
pub mod staged_reads;
