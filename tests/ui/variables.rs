use convar::console_field;

console_field! {
    #[console(archiv)]
    static UNKNOWN_OPTION: f32 = 1.0;

    #[console(range = 0.0..=1.0)]
    static OUTSIDE_ITS_RANGE: f32 = 2.0;

    #[console(range = 5)]
    static NO_RANGE: i32 = 1;

    #[console(name = "two words")]
    static BAD_NAME: i32 = 1;

    #[console(cheat = true)]
    static FLAG_WITH_VALUE: i32 = 1;

    #[console(range = 0..=9)]
    field hp: i32 = Game.hp;
}

console_field! {
    static NO_DEFAULT: i32;
}

fn main() {
    let _: f32 = UNKNOWN_OPTION.get() + OUTSIDE_ITS_RANGE.get();
}
