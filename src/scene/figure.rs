//! A figure: shapes with roles and labels, in whole-number coordinates.
//!
//! Kinds say what a shape *is*, and the theme's stylesheets say how each role looks on screen and
//! on paper. The text alternative is the title followed by the shapes' labels.

pub type Point = (i32, i32);

/// How many colours the theme has for telling pieces apart.
const HUES: usize = 9;

#[derive(Clone, Debug)]
pub struct Figure {
    /// Left, top, width and height of the view box.
    pub(super) view: [i32; 4],
    /// The widest that it should be shown, in CSS pixels.
    pub(super) width: i32,
    /// Empty for a decoration that the text beside it already describes.
    pub(super) title: String,
    pub(super) role: &'static str,
    pub(super) shapes: Vec<Shape>,
}

#[derive(Clone, Debug)]
pub struct Shape {
    pub(super) form: Form,
    pub(super) role: &'static str,
    pub(super) hue: Option<usize>,
    label: Option<String>,
    pub(super) action: Option<String>,
}

#[derive(Clone, Debug)]
pub(super) enum Form {
    Rectangle {
        corner: Point,
        width: i32,
        height: i32,
    },
    Circle {
        centre: Point,
        radius: i32,
    },
    /// Polylines, or polygons when `closed`, drawn as one element.
    Path {
        runs: Vec<Vec<Point>>,
        closed: bool,
    },
    /// Centred on its point.
    Text {
        centre: Point,
        size: i32,
        text: String,
    },
}

impl Figure {
    pub fn new(view: [i32; 4], width: i32, title: String) -> Self {
        Self { view, width, title, role: "", shapes: Vec::new() }
    }

    /// Names what it shows, for the theme to size it by.
    pub fn role(mut self, role: &'static str) -> Self {
        self.role = role;
        self
    }

    /// Shown at `percent` of its own units, so that figures with equal units are to one scale.
    pub fn zoomed(self, percent: i32) -> Self {
        Self { width: ((self.view[2] * percent + 50) / 100).max(1), ..self }
    }

    /// The largest zoom, up to `most`, at which it fits on both A4 and Letter, with a few lines of
    /// text and `reserved` more pixels of height.
    pub fn paper_zoom(&self, most: i32, reserved: i32) -> i32 {
        let height = (700 - reserved).clamp(300, 640);
        most.min(66_000 / self.view[2]).min(100 * height / self.view[3]).max(1)
    }

    pub fn for_paper(self, most: i32) -> Self {
        let zoom = self.paper_zoom(most, 0);
        self.zoomed(zoom)
    }

    /// In CSS pixels.
    pub fn size(&self) -> (i32, i32) {
        (self.width, self.height())
    }

    pub fn is_described(&self) -> bool {
        !self.title.is_empty()
    }

    /// Later shapes are painted over earlier ones.
    pub fn add(&mut self, shape: Shape) {
        self.shapes.push(shape);
    }

    pub fn text_alternative(&self) -> String {
        let mut text = self.title.clone();
        for label in self.shapes.iter().filter_map(|shape| shape.label.as_deref()) {
            text.push(' ');
            text.push_str(label);
        }
        text
    }
}

impl Shape {
    fn new(role: &'static str, form: Form) -> Self {
        Self { form, role, hue: None, label: None, action: None }
    }

    pub fn rectangle(role: &'static str, corner: Point, width: i32, height: i32) -> Self {
        Self::new(role, Form::Rectangle { corner, width, height })
    }

    pub fn circle(role: &'static str, centre: Point, radius: i32) -> Self {
        Self::new(role, Form::Circle { centre, radius })
    }

    pub fn lines(role: &'static str, runs: Vec<Vec<Point>>) -> Self {
        Self::new(role, Form::Path { runs, closed: false })
    }

    pub fn polygons(role: &'static str, runs: Vec<Vec<Point>>) -> Self {
        Self::new(role, Form::Path { runs, closed: true })
    }

    pub fn text(role: &'static str, centre: Point, size: i32, text: impl ToString) -> Self {
        Self::new(role, Form::Text { centre, size, text: text.to_string() })
    }

    /// The inner and outer lines of `columns` by `rows` cells, from the origin.
    pub fn grid(columns: i32, rows: i32, cell: i32) -> Self {
        let down = (0..=columns).map(|x| vec![(x * cell, 0), (x * cell, rows * cell)]);
        let across = (0..=rows).map(|y| vec![(0, y * cell), (columns * cell, y * cell)]);
        Self::lines("grid", down.chain(across).collect())
    }

    /// Gives it the colour of the thing numbered `index`.
    pub fn hue(mut self, index: usize) -> Self {
        self.hue = Some(index % HUES);
        self
    }

    /// A sentence for the figure's text alternative.
    pub fn label(mut self, label: String) -> Self {
        self.label = Some(label);
        self
    }

    /// What a tap on it does. Taps are shortcuts: a native control must offer the same action.
    pub fn action(mut self, action: String) -> Self {
        self.action = Some(action);
        self
    }
}
