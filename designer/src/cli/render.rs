//! `hoistway render`

use super::input::Input;

#[derive(clap::Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    input: Input,
}

pub(super) fn run(arguments: Arguments) -> anyhow::Result<()> {
    arguments.input.building()?;
    anyhow::bail!("this command is not available yet")
}
