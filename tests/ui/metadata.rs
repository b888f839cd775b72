convar::console_field! {
    #[console(step = 0)]
    static ZERO_STEP: u8 = 0;
    #[console(renamed_from = "two words")]
    static BAD_NAME: u8 = 0;
    #[console(renamed_from("old", with = convert))]
    static BAD_KEY: u8 = 0;
}

#[convar::console_command(renamed_from("old", convert = str::to_owned))]
fn converted() {}

#[convar::console_command]
fn rooted(#[console(complete = list)] _state: &mut ()) {}

fn main() {}
