//! The `hoistway` program.

// Windows would otherwise open a console beside the window.
#![windows_subsystem = "windows"]

mod cli;

fn main() -> std::process::ExitCode {
    #[cfg(windows)]
    attach_console();
    cli::main()
}

/// Lets the commands print in the console that they were typed in. Redirected output stays redirected.
#[cfg(windows)]
fn attach_console() {
    use windows_sys::Win32::System::Console::{ATTACH_PARENT_PROCESS, AttachConsole};
    // SAFETY: it takes no pointer, and only fails if there is no such console.
    unsafe { AttachConsole(ATTACH_PARENT_PROCESS) };
}
