//! Every way to write an integer. In a template, `NAME` is the target and `VALUE` its new value.

use convar::VarOf;

use crate::fixture::Fixture;

/// The statements that a config file may have too.
pub const FILE_TEMPLATES: [&str; 15] = [
    "set NAME VALUE",
    "seta NAME VALUE",
    "NAME VALUE",
    "NAME = VALUE",
    "NAME += VALUE - NAME",
    "mod NAME = VALUE",
    "toggle NAME VALUE",
    "incrementvar NAME VALUE VALUE 1000",
    "call set NAME VALUE+0",
    "alias write \"NAME VALUE\"; write",
    "set source_text \"NAME VALUE\"; vstr source_text",
    "exec write",
    "begin; NAME VALUE; commit",
    "forward set NAME VALUE",
    "assign NAME VALUE",
];

const PROMPT_TEMPLATES: [&str; 3] = [
    "NAME VALUE; undo; redo",
    "NAME VALUE; NAME 55; undo",
    "NAME VALUE; snapshot written; NAME 55; restore written",
];

#[derive(Clone, Copy, Debug)]
pub enum Writer {
    Local(&'static str),
    Remote(&'static str),
    Bind,
    Job,
    SetByName,
    SetByHandle,
    Update,
}

/// The writers that run a statement for the local player.
pub fn list_local_writers() -> Vec<Writer> {
    let templates = FILE_TEMPLATES.into_iter().chain(PROMPT_TEMPLATES).chain(["load NAME value"]);
    templates.map(Writer::Local).chain([Writer::Bind, Writer::Job]).collect()
}

pub fn list_writers() -> Vec<Writer> {
    let remote = FILE_TEMPLATES.into_iter().chain(PROMPT_TEMPLATES).map(Writer::Remote);
    let game_code = [Writer::SetByName, Writer::SetByHandle, Writer::Update];
    list_local_writers().into_iter().chain(remote).chain(game_code).collect()
}

/// Fills in `template`, and creates the files that it may read.
pub fn prepare_script(fixture: &Fixture, template: &str, name: &str, value: i32) -> String {
    fixture.write_file("write.cfg", format!("{name} {value}\n"));
    fixture.write_file("value.json", value.to_string());
    template.replace("NAME", name).replace("VALUE", &value.to_string())
}

impl Writer {
    /// Whether it is a statement that `condition` accepts.
    pub fn has_template(self, condition: impl Fn(&str) -> bool) -> bool {
        matches!(self, Self::Local(template) | Self::Remote(template) if condition(template))
    }

    pub fn write_variable(
        self,
        fixture: &mut Fixture,
        variable: &'static VarOf<i32>,
        value: i32,
    ) -> convar::Result<()> {
        match self {
            Self::SetByHandle => variable.set(value).map(drop),
            Self::Update => variable.update(|_| value).map(drop),
            _ => self.write_path(fixture, variable.name(), value),
        }
    }

    /// The error of a bind or a job only goes to the log.
    pub fn write_path(self, fixture: &mut Fixture, path: &str, value: i32) -> convar::Result<()> {
        match self {
            Self::Local(template) => {
                fixture.try_run(&prepare_script(fixture, template, path, value))?;
            }
            Self::Remote(template) => {
                let script = prepare_script(fixture, template, path, value);
                fixture.try_run_remote(&script).error.map_or(Ok(()), Err)?;
            }
            Self::Bind => {
                fixture.run(&format!("bind f1 \"{path} {value}\""));
                assert!(fixture.console.key_down(&mut fixture.world, "f1"));
                fixture.run("unbind f1");
            }
            Self::Job => {
                fixture.run(&format!("after 1 \"{path} {value}\""));
                fixture.tick();
            }
            Self::SetByName => drop(convar::set(path, &value.to_string())?),
            Self::SetByHandle | Self::Update => panic!("{self:?} needs a handle"),
        }
        Ok(())
    }
}
