//! Writes small IFC 2X3 models in millimetres, the way that architects' programs do.

use std::fmt::Write;

pub struct ModelText {
    data: String,
    count: u32,
    site: String,
}

pub fn global_id(name: &str) -> String {
    format!("0{:_<21}", name.replace(' ', "_"))
}

impl ModelText {
    /// The site stands at `origin`, with its X axis along `direction`.
    pub fn new(origin: [f64; 3], direction: [f64; 2]) -> Self {
        let mut model = Self { data: String::new(), count: 0, site: "$".into() };
        let unit = model.add("IFCSIUNIT(*,.LENGTHUNIT.,.MILLI.,.METRE.)".into());
        let units = model.add(format!("IFCUNITASSIGNMENT(({unit}))"));
        model.add(format!("IFCPROJECT('{}',$,'Test',$,$,$,$,(),{units})", global_id("project")));
        let axes = model.axes(origin, [0.0, 0.0, 1.0], [direction[0], direction[1], 0.0]);
        model.site = model.add(format!("IFCLOCALPLACEMENT($,{axes})"));
        model
    }

    pub fn add(&mut self, entity: String) -> String {
        self.count += 1;
        writeln!(self.data, "#{}= {entity};", self.count).unwrap();
        format!("#{}", self.count)
    }

    pub fn axes(&mut self, origin: [f64; 3], z: [f64; 3], x: [f64; 3]) -> String {
        let [origin, z, x] = [("CARTESIANPOINT", origin), ("DIRECTION", z), ("DIRECTION", x)]
            .map(|(class, [x, y, z])| self.add(format!("IFC{class}(({x:?},{y:?},{z:?}))")));
        self.add(format!("IFCAXIS2PLACEMENT3D({origin},{z},{x})"))
    }

    fn upright(&mut self, origin: [f64; 3]) -> String {
        self.axes(origin, [0.0, 0.0, 1.0], [1.0, 0.0, 0.0])
    }

    pub fn storey(&mut self, name: &str, height: f64) {
        let axes = self.upright([0.0, 0.0, height]);
        let placement = self.add(format!("IFCLOCALPLACEMENT({},{axes})", self.site));
        self.add(format!(
            "IFCBUILDINGSTOREY('{}',$,'{name}',$,$,{placement},$,$,.ELEMENT.,{height:?})",
            global_id(name)
        ));
    }

    pub fn block(&mut self, low: [f64; 3], high: [f64; 3]) -> String {
        let axes = self.upright([low[0].midpoint(high[0]), low[1].midpoint(high[1]), low[2]]);
        let profile = self.add(format!(
            "IFCRECTANGLEPROFILEDEF(.AREA.,$,$,{:?},{:?})",
            high[0] - low[0],
            high[1] - low[1]
        ));
        let up = self.add("IFCDIRECTION((0.,0.,1.))".into());
        self.add(format!("IFCEXTRUDEDAREASOLID({profile},{axes},{up},{:?})", high[2] - low[2]))
    }

    /// Without what is on the side of a plane that its normal points to.
    pub fn clipped(&mut self, solid: &str, point: [f64; 3], normal: [f64; 3]) -> String {
        let axes = self.axes(point, normal, [0.0, 1.0, 0.0]);
        let plane = self.add(format!("IFCPLANE({axes})"));
        let half = self.add(format!("IFCHALFSPACESOLID({plane},.F.)"));
        self.add(format!("IFCBOOLEANCLIPPINGRESULT(.DIFFERENCE.,{solid},{half})"))
    }

    /// Its name also makes its id, and is a space's long name.
    pub fn product(&mut self, class: &str, name: &str, solid: &str) -> String {
        let body = self.add(format!("IFCSHAPEREPRESENTATION($,'Body','SweptSolid',({solid}))"));
        let shape = self.add(format!("IFCPRODUCTDEFINITIONSHAPE($,$,({body}))"));
        self.add(format!("IFC{class}('{}',$,'{name}',$,$,{},{shape},'{name}')", global_id(name), self.site))
    }

    pub fn boxed(&mut self, class: &str, name: &str, low: [f64; 3], high: [f64; 3]) -> String {
        let solid = self.block(low, high);
        self.product(class, name, &solid)
    }

    pub fn cut(&mut self, host: &str, low: [f64; 3], high: [f64; 3], filling: Option<(&str, &str)>) {
        let opening = self.boxed("OPENINGELEMENT", &format!("opening {}", self.count), low, high);
        self.add(format!("IFCRELVOIDSELEMENT('',$,$,$,{host},{opening})"));
        if let Some((class, name)) = filling {
            let filling = self.boxed(class, name, low, high);
            self.add(format!("IFCRELFILLSELEMENT('',$,$,$,{opening},{filling})"));
        }
    }

    pub fn text(&self) -> String {
        let header =
            "ISO-10303-21;\nHEADER;\nFILE_SCHEMA(('IFC2X3'));\nENDSEC;\nDATA;\n/* It's a comment; */\n";
        format!("{header}{}ENDSEC;\nEND-ISO-10303-21;\n", self.data)
    }

    /// Like floors, 3 m apart, each with an office, an unnamed shaft and a toilet of the same size.
    pub fn with_floors(mut self, floors: u32) -> Self {
        for floor in 0..floors {
            let z = f64::from(floor) * 3000.0;
            let named = |name: &str| format!("{name} {floor}");
            self.storey(&named("Level"), z);
            let slab = self.boxed("SLAB", &named("slab"), [0.0, 0.0, z - 200.0], [12000.0, 10000.0, z]);
            self.cut(&slab, [1000.0, 7000.0, z - 300.0], [3200.0, 9200.0, z + 100.0], None);
            let front =
                self.boxed("WALLSTANDARDCASE", &named("front"), [0.0, 0.0, z], [12000.0, 300.0, z + 2800.0]);
            self.cut(&front, [2000.0, -50.0, z], [3000.0, 350.0, z + 2100.0], Some(("DOOR", &named("door"))));
            self.cut(
                &front,
                [6000.0, -50.0, z + 900.0],
                [8000.0, 350.0, z + 2100.0],
                Some(("WINDOW", &named("window"))),
            );
            self.boxed("SPACE", &named("Office"), [0.0, 300.0, z], [10000.0, 5300.0, z + 2800.0]);
            for (name, x) in [("core", 1000.0), ("toilet", 8000.0)] {
                let mut wall = |side: &str, [left, front, right, back]: [f64; 4]| {
                    self.boxed(
                        "WALL",
                        &named(&format!("{name} {side}")),
                        [x + left, front, z],
                        [x + right, back, z + 2800.0],
                    )
                };
                wall("left", [-200.0, 7000.0, 0.0, 9200.0]);
                wall("right", [2200.0, 7000.0, 2400.0, 9200.0]);
                wall("back", [-200.0, 9200.0, 2400.0, 9400.0]);
                let doorway = wall("front", [-200.0, 6800.0, 2400.0, 7000.0]);
                self.cut(&doorway, [x + 600.0, 6700.0, z], [x + 1600.0, 7100.0, z + 2100.0], None);
            }
        }
        self
    }
}
