//! The tools of a greenhouse controller.

use core::fmt;

use heapless::{String, Vec};
use toolschema::{Decimal, impl_tool, toolbox};

impl_tool! {
    /// Sets the heater's mode and target.
    pub struct SetHeater {
        mode: Mode,
        /// Degrees Celsius
        #[schema(min = 5, max = 35.5, default = 18)]
        target: Decimal<1>,
    }

    #[derive(Clone, Copy, Default)]
    #[schema(rename_all = "lowercase")]
    enum Mode {
        #[default]
        Off,
        Eco,
        Boost,
    }

    /// Opens these valves and closes the rest.
    pub struct OpenValves {
        #[schema(items(max = 7))]
        valves: Vec<u8, 4>,
    }

    /// Names the device.
    pub struct Rename {
        #[schema(pattern = "^[a-z][a-z0-9-]*$")]
        name: String<16>,
    }

    #[derive(Default)]
    pub struct Greenhouse {
        name: String<16>,
        mode: Mode,
        target: Decimal<1>,
        valves: Vec<u8, 4>,
    }
}

struct NoPower;

impl fmt::Display for NoPower {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Displaying a `&str` would link the code that pads it.
        f.write_str("the pump has no power while the heater is on boost")
    }
}

impl Greenhouse {
    fn set_heater(&mut self, SetHeater { mode, target }: SetHeater) -> &'static str {
        (self.mode, self.target) = (mode, target);
        "done"
    }

    fn open_valves(&mut self, OpenValves { valves }: OpenValves) -> Result<&'static str, NoPower> {
        if matches!(self.mode, Mode::Boost) && !valves.is_empty() {
            return Err(NoPower);
        }
        self.valves = valves;
        Ok("done")
    }

    fn rename(&mut self, Rename { name }: Rename) -> &str {
        self.name = name;
        &self.name
    }

    fn status(&self) -> &Self {
        self
    }
}

toolbox! {
    pub struct Tools(state: &mut Greenhouse) {
        Greenhouse::set_heater,
        Greenhouse::open_valves,
        Greenhouse::rename,
        /// Reads all settings.
        #[tool(read_only)]
        Greenhouse::status,
    }
}
