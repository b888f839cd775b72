//! The console as a game uses it. Tests here share one set of variables, so each takes a `Session`.

mod arithmetic;
mod arithmetic_reference;
mod commands;
mod completion;
mod expressions;
mod flags;
mod freezes;
mod game;
mod layers;
mod limits;
mod manual;
mod paths;
mod percentages;
mod reloading;
mod saving;
mod saving_scripts;
mod scripts;
mod session;
mod start_up;
mod statements;
mod undo;
