//! Each feature through the interface that users call, on small and large inputs.

use std::hint::black_box;
use std::net::{IpAddr, Ipv4Addr};
use std::time::Duration;

use convar::types::{Degrees, Matrix4, Percent};
use convar::{Color, Color8, Config, Console, ConsoleValue, Inspect, console_field};
use convar_benches::{Game, VARIABLES, declarations, writes};
use criterion::{BatchSize, Criterion, criterion_group, criterion_main};

#[derive(Clone, Copy, ConsoleValue)]
enum Quality {
    Low,
    Medium,
    VeryHigh,
}

bitflags::bitflags! {
    #[derive(Clone, Copy, ConsoleValue)]
    #[console(flags)]
    struct Draw: u32 {
        const WIREFRAME = 1;
        const BOUNDS = 2;
    }
}

console_field! {
    #[console(archive)]
static SAVED: bool = false;
static BOOL: bool = false;
    static INT: i32 = 0;
    static FLOAT: f32 = 0.0;
    static STRING: String = "";
    static ENUM: Quality = Quality::Low;
    static FLAGS: Draw = Draw::empty();
    static COLOR: Color = Color::new(0.0, 0.0, 0.0, 1.0);
    static COLOR8: Color8 = Color8::new(0, 0, 0, 255);
    static VECTOR: [f32; 3] = [0.0; 3];
    static MATRIX: Matrix4 = [[0.0; 4]; 4];
    static NUMBERS: Vec<u32> = &[];
    static OPTION: Option<u32> = None;
    static DURATION: Duration = Duration::ZERO;
    static ADDRESS: IpAddr = IpAddr::V4(Ipv4Addr::LOCALHOST);
    #[console(with = Degrees)]
    static DEGREES: f32 = 0.0;
    #[console(with = Percent)]
    static PERCENT: f32 = 0.0;
}

fn types(criterion: &mut Criterion) {
    let samples = [
        ("bool", ["true", "0"]),
        ("int", ["-1234", "56"]),
        ("float", ["9.81", "0.125"]),
        ("string", ["maps/arena", "Red Baron"]),
        ("enum", ["very_high", "low"]),
        ("flags", ["wireframe|bounds", "none"]),
        ("color", ["1 0.5 0.25 1", "0.1 0.2 0.3"]),
        ("color8", ["#ff8000", "10 20 30"]),
        ("vector", ["1 2.5 -3", "(0, 9.81, 0)"]),
        ("matrix", ["1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1", "2 0 0 0 0 2 0 0 0 0 2 0 4.5 6 7 1"]),
        ("numbers", ["10 20 40 80", "5 6"]),
        ("option", ["none", "144"]),
        ("duration", ["250ms", "1m 30s"]),
        ("address", ["10.0.0.1", "::1"]),
        ("degrees", ["60", "72.5"]),
        ("percent", ["30%", "12.5%"]),
    ];
    for (name, texts) in samples {
        let (mut texts, mut out) = (texts.iter().cycle(), String::new());
        criterion.bench_function(&format!("type/{name}/set"), |b| {
            b.iter(|| convar::set(name, texts.next().unwrap()).unwrap())
        });
        criterion.bench_function(&format!("type/{name}/get"), |b| {
            b.iter(|| convar::get_into(name, &mut out).unwrap())
        });
    }
    criterion.bench_function("handle/get", |b| b.iter(|| FLOAT.get()));
    criterion.bench_function("handle/set", |b| {
        b.iter(|| FLOAT.set(black_box(FLOAT.get() + 1.0) % 1e6).unwrap())
    });
}

#[derive(Inspect)]
struct World {
    bots: Vec<Bot>,
    chain: Link,
}

#[derive(Inspect)]
struct Bot {
    #[console(id)]
    id: u32,
    hp: i32,
}

#[derive(Inspect, Default)]
struct Link {
    next: Option<Box<Link>>,
    value: f32,
}

fn world(bots: u32) -> World {
    let chain =
        (0..16).fold(Link::default(), |next, _| Link { next: Some(Box::new(next)), value: 0.0 });
    World { bots: (0..bots).map(|id| Bot { id, hp: id as i32 }).collect(), chain }
}

fn state(criterion: &mut Criterion) {
    let deep = format!("set chain{}.value 2", ".next".repeat(16));
    let lines = [
        ("path 18 deep", 1, &*deep),
        ("assignment", 1, "bots[0].hp ^= 1"),
        ("expression with a path", 1, "bots[0].hp * 2 + 1"),
        ("expression with a function", 1, "max(1.5, 2) - 1"),
        ("expression of integers", 1, "(1+2)*3"),
        ("wildcard write, 100,000", 100_000, "bots[*].hp ^= 1"),
        ("where by condition, 100,000", 100_000, "where bots[*].hp < 10"),
        ("where with a maximum, 100,000", 100_000, "where bots[*].hp == max(bots[*].hp)"),
        ("where by name, 100,000", 100_000, "where value"),
    ];
    for (name, bots, line) in lines {
        let (mut console, mut world) = (Console::new(), world(bots));
        criterion.bench_function(&format!("state/{name}"), |b| {
            b.iter(|| console.run(&mut world, line).unwrap())
        });
    }
    for (name, line) in [
        ("1,000 freezes, shuffled", "freeze bots[*].hp"),
        ("1,000 watches, shuffled", "flatwatch bots[*].hp"),
    ] {
        let (mut console, mut world, mut random) =
            (Console::new(), world(1_000), fastrand::Rng::with_seed(5));
        console.run(&mut world, line).unwrap();
        criterion.bench_function(&format!("state/{name}"), |b| {
            b.iter(|| {
                random.shuffle(&mut world.bots);
                console.tick(&mut world);
            });
        });
    }
}

fn files(criterion: &mut Criterion) {
    for lines in [1_000, 10_000, 100_000] {
        let known = writes(&VARIABLES, lines / 1_000)
            .into_iter()
            .map(|(name, text)| format!("seta {name} \"{text}\" // note\n"));
        let unknown = declarations::names(lines, 6)
            .into_iter()
            .map(|name| format!("seta mod_{name} \"1\" // note\n"));
        for (names, text) in [("known", known.collect::<String>()), ("unknown", unknown.collect())]
        {
            let (folder, mut console) = (tempfile::tempdir().unwrap(), Console::new());
            std::fs::write(folder.path().join("config.cfg"), text).unwrap();
            let config = Config::in_folder(folder.path());
            criterion.bench_function(&format!("load/{lines} {names}"), |b| {
                b.iter_batched(
                    Console::new,
                    |mut console| assert!(console.load(&mut (), config.clone()).is_empty()),
                    BatchSize::LargeInput,
                );
            });
            assert!(console.load(&mut (), config).is_empty());
            criterion.bench_function(&format!("save/{lines} {names}"), |b| {
                b.iter(|| {
                    console.run(&mut (), "toggle saved").and_then(|_| console.save()).unwrap()
                });
            });
        }
    }
}

/// The cost by name as more variables are declared and all of them are in use.
fn scale(criterion: &mut Criterion) {
    let names: Vec<_> = declarations::names(100_000, 7)
        .into_iter()
        .map(|name| (&*format!("{name}_x").leak(), "i32"))
        .collect();
    let mut declared = 0;
    for count in [10, 1_000, 100_000] {
        names[declared..count].iter().for_each(|(name, _)| _ = convar::declare(name, 0).unwrap());
        declared = count;
        let (all, mut console, mut game, mut out) =
            (writes(&names[..count], 2), Console::new(), Game::default(), String::new());
        let lines: Vec<_> = all.iter().map(|(name, text)| format!("set {name} {text}")).collect();
        let (mut all, mut lines) = (all.iter().cycle(), lines.iter().cycle());
        let mut group = criterion.benchmark_group(format!("{count} variables"));
        group.bench_function("set", |b| {
            b.iter(|| all.next().map(|(name, text)| convar::set(name, text).unwrap()))
        });
        group.bench_function("get_into", |b| {
            b.iter(|| all.next().map(|(name, _)| convar::get_into(name, &mut out).unwrap()))
        });
        group.bench_function("run", |b| {
            b.iter(|| lines.next().map(|line| console.run(&mut game, line).unwrap()))
        });
        group.bench_function("complete", |b| b.iter(|| console.complete(&game, "set sv_max", 10)));
        group.bench_function("idle tick", |b| b.iter(|| console.tick(&mut game)));
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default().warm_up_time(Duration::from_millis(100)).measurement_time(Duration::from_millis(400)).sample_size(10);
    targets = types, state, files, scale
}
criterion_main!(benches);
