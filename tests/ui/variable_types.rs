use convar::console_field;
use convar::types::Degrees;

struct Opaque;

console_field! {
    static NO_CONSOLE_TYPE: Opaque = Opaque;

    static WRONG_DEFAULT: f32 = "fast";

    #[console(with = Degrees)]
    static WRONG_WITH: bool = true;

    #[console(range = 0..=9)]
    static RANGE_ON_TEXT: String = "";
}

fn main() {}
