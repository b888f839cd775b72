//! Runs convar and its peers on the same work, and prints the table of ratios.
//!
//! An argument selects the rows whose name contains it. `builds` runs only the slow rows, which each
//! compile a crate, and `all` runs both kinds. With `--chart`, the manual's chart is drawn again.

mod builds;
mod chart;
mod console;
mod expressions;
mod presets;
mod settings;
mod state;
mod table;
mod variables;

fn main() {
    let (options, filters): (Vec<_>, Vec<_>) =
        std::env::args().skip(1).partition(|argument| argument == "--chart");
    let filter = filters.first().map_or("", String::as_str);
    if let Some(who) = filter.strip_prefix(variables::START_UP_CHILD) {
        return variables::time_start_up(who);
    }
    let mut table = table::Table::start(if filter == "all" { "" } else { filter });
    variables::reads(&mut table);
    variables::by_name(&mut table);
    variables::start_up(&mut table);
    console::lines(&mut table);
    console::paths(&mut table);
    expressions::compare_expressions(&mut table);
    console::ticks(&mut table);
    console::loading(&mut table);
    state::compare_wildcard_writes(&mut table);
    state::compare_searches(&mut table);
    state::compare_snapshots(&mut table);
    state::compare_json(&mut table);
    state::compare_watches(&mut table);
    settings::compare_refresh(&mut table);
    console::compare_undeclared_names(&mut table);
    presets::compare_switches(&mut table);
    console::completion(&mut table);
    if matches!(filter, "all" | "builds") {
        builds::compare_builds(&mut table);
    }
    if !options.is_empty() {
        let chart = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/images/speed.svg");
        std::fs::write(chart, chart::svg(&table.bars)).unwrap();
    }
}
