//! Checks the Python of the agents and of the cartridges, with tools that it installs itself.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

use crate::shell::{Run, command, root};
use crate::tools::tool_folder;

const TOOLS: &str = "ruff==0.17.8 mpy-cross==1.29.0.post2 pyright==1.1.414";
const CPX_STUBS: &str = "circuitpython-stubs==10.3.1";
/// Each board's stubs, and the files that run on it.
const BOARDS: [(&str, &str); 3] = [
    ("micropython-esp8266-stubs==1.29.0.post1", "link.py t3.py"),
    (CPX_STUBS, "link.py nec.py cpx.py"),
    ("micropython-esp32-stubs==1.29.0.post1", "link.py screen.py rc522.py profeball.py"),
];

pub(crate) fn check() -> Result<()> {
    let (bridge, environment) = (root().join("crates/bridge"), tool_folder("python"));
    let firmware = bridge.join("firmware");
    let tool = |name: &str, arguments: &str| {
        let scripts = environment.join(if cfg!(windows) { "Scripts" } else { "bin" });
        let mut tool = command(scripts.join(name), arguments);
        tool.current_dir(&firmware);
        tool
    };
    install_once(&environment, TOOLS, || {
        let python = if cfg!(windows) { "python" } else { "python3" };
        let made = command(python, "-m venv").arg(&environment).run();
        made.context("the agents' checks need Python 3")?;
        tool("pip", &format!("install --quiet {TOOLS}")).run()
    })?;
    let (runtime, examples) = (root().join("crates/python"), root().join("assets/t3/cartridges"));
    for arguments in ["format --no-cache --check", "check --no-cache"] {
        tool("ruff", arguments).args([&bridge, &runtime, &examples]).run()?;
    }
    for folder in [runtime.join("runtime"), examples] {
        tool("pyright", "--warnings --project")
            .arg(folder)
            .env("PYRIGHT_PYTHON_IGNORE_WARNINGS", "1")
            .run()?;
    }

    for (package, files) in BOARDS {
        for file in files.split(' ') {
            tool("mpy-cross", "-o").arg(environment.join("checked.mpy")).arg(file).run()?;
        }
        // Apart, since the boards' modules share names.
        let stubs = tool_folder(&package.replace("==", "-"));
        install_once(&stubs, package, || {
            tool("pip", &format!("install --quiet {package} --target")).arg(&stubs).run()?;
            if package == CPX_STUBS {
                // Otherwise `board` has every pin of every board.
                let pins = stubs.join("board_definitions/circuitplayground_express/__init__.pyi");
                fs::copy(pins, stubs.join("board-stubs/__init__.pyi"))?;
            }
            Ok(())
        })?;
        configure_pyright(&stubs, &firmware)?;
        tool("pyright", &format!("--warnings {files} --project"))
            .arg(&stubs)
            .env("PYRIGHT_PYTHON_IGNORE_WARNINGS", "1")
            .run()?;
    }
    Ok(())
}

/// Starts afresh if what is in `folder` is half installed, or is of other versions.
fn install_once(folder: &Path, packages: &str, install: impl FnOnce() -> Result<()>) -> Result<()> {
    let receipt = folder.join("installed.txt");
    if fs::read_to_string(&receipt).is_ok_and(|installed| installed == packages) {
        return Ok(());
    }
    if folder.exists() {
        fs::remove_dir_all(folder)?;
    }
    install()?;
    Ok(fs::write(receipt, packages)?)
}

fn configure_pyright(stubs: &Path, firmware: &Path) -> Result<()> {
    let mut settings =
        format!(r#""extraPaths": [{firmware:?}, "."], "reportMissingModuleSource": false"#);
    // MicroPython's stubs bring their own standard library.
    if stubs.join("stdlib").is_dir() {
        settings += r#", "typeshedPath": ".""#;
    }
    Ok(fs::write(stubs.join("pyrightconfig.json"), format!("{{{settings}}}"))?)
}
