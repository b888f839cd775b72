//! Variables, as source code for convar and for the `cvars` crate.

/// Each type, its default in either crate, and how many variables in twenty have it.
const MIX: [(&str, &str, &str, usize); 5] = [
    ("f32", "1.0", "1.0", 7),
    ("i32", "1", "1", 5),
    ("bool", "false", "false", 5),
    ("u64", "1", "1", 1),
    ("String", "\"none\"", "\"none\".to_owned()", 2),
];

/// Distinct names of 12 to 28 bytes, made of words that games use.
pub fn names(count: usize, seed: u64) -> Vec<String> {
    const PREFIXES: [&str; 8] = ["r", "g", "sv", "cl", "snd", "net", "hud", "phys"];
    const WORDS: [&str; 24] = [
        "max", "min", "shadow", "speed", "bias", "rate", "player", "rocket", "fade", "distance",
        "scale", "limit", "debug", "water", "cache", "size", "delay", "turn", "armor", "bloom",
        "voice", "grid", "lod", "spread",
    ];
    let (mut random, mut seen) = (fastrand::Rng::with_seed(seed), std::collections::HashSet::new());
    let candidates = std::iter::repeat_with(move || {
        let prefix = PREFIXES[random.usize(..PREFIXES.len())].to_owned();
        (0..random.usize(2..=4))
            .fold(prefix, |name, _| name + "_" + WORDS[random.usize(..WORDS.len())])
    });
    candidates
        .filter(|name| (12..=28).contains(&name.len()) && seen.insert(name.clone()))
        .take(count)
        .collect()
}

/// The source of `console_field!`, of `cvars!`, and of a table of names and types, for `count` variables.
pub fn sources(count: usize) -> [String; 3] {
    let types = MIX.iter().flat_map(|row| std::iter::repeat_n(row, row.3)).cycle();
    let [mut ours, mut theirs, mut table] = [String::new(), String::new(), String::new()];
    for (index, (name, (ty, our_default, their_default, _))) in
        names(count, 1).iter().zip(types).enumerate()
    {
        // A game's numbers often have a range, and checking it is part of our time.
        let rules = match (*ty, index % 2) {
            ("f32" | "i32", 0) => "#[console(range = -100_000..=100_000)]",
            _ => "",
        };
        ours += &format!(
            "/// Help.\n{rules} pub static {}: {ty} = {our_default};\n",
            name.to_uppercase()
        );
        theirs += &format!("/// Help.\n{name}: {ty} = {their_default},\n");
        table += &format!("({name:?}, {ty:?}),\n");
    }
    [
        format!("convar::console_field! {{\n{ours}}}"),
        format!("cvars::cvars! {{\n{theirs}}}"),
        format!("pub static VARIABLES: [(&str, &str); {count}] = [\n{table}];"),
    ]
}
