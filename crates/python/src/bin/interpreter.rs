//! The standalone interpreter. In a browser it is the Worker's module. On the desktop only this
//! crate's tests and benchmark use it, because the arcade has the interpreter built in.

#[cfg(not(target_arch = "wasm32"))]
fn main() {
    arcade_python::serve()
}

#[cfg(target_arch = "wasm32")]
fn main() {
    std::panic::set_hook(Box::new(|panic| worker::say_last_words(&panic.to_string())));
}

#[cfg(target_arch = "wasm32")]
mod worker {
    use std::cell::RefCell;

    use arcade_cartridge::messages::{Order, Start};
    use arcade_cartridge::{Cartridge, RULES_VERSION};
    use arcade_python::Executor;
    use wasm_bindgen::prelude::*;

    #[wasm_bindgen]
    extern "C" {
        #[wasm_bindgen(js_name = postMessage)]
        fn post_message(line: String);
        #[wasm_bindgen(js_name = sayLastWords)]
        pub(super) fn say_last_words(words: &str);
    }

    thread_local! {
        static EXECUTOR: RefCell<Executor> = RefCell::new(Executor::new(post_message));
    }

    /// Carries out one order, and posts its answer.
    #[wasm_bindgen]
    pub fn obey(line: &str) {
        EXECUTOR.with_borrow_mut(|executor| executor.obey(line));
    }

    macro_rules! example_file {
        ($name:literal) => {
            include_str!(concat!("../../../../assets/cartridges/", $name))
        };
    }

    /// Runs the first tick of an example, and throws the result away. A browser compiles each wasm
    /// function when it is first called, and later Workers share what it has compiled.
    #[wasm_bindgen(js_name = warmUp)]
    pub fn warm_up() {
        let cartridge = Cartridge::new("cavern", example_file!("cavern.py"))
            .with_data("cavern_hero.pix", example_file!("cavern_hero.pix").as_bytes())
            .with_data("cavern_things.pix", example_file!("cavern_things.pix").as_bytes())
            .with_data("cavern_tiles.pix", example_file!("cavern_tiles.pix").as_bytes());
        let start = Start {
            cartridge,
            seed: 0,
            rules: RULES_VERSION,
            saved: String::new(),
            written: String::new(),
        };
        let mut executor = Executor::new(drop);
        for order in [Order::Start(start), Order::Tick(Default::default())] {
            executor.obey(&serde_json::json!(order).to_string());
        }
    }
}
