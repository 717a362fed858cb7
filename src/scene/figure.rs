//! A figure: shapes with roles and labels, in whole-number coordinates.
//!
//! Kinds say what a shape *is*, and the theme's stylesheets say how each role looks on screen and
//! on paper. The text alternative is the title followed by the shapes' labels.

/// An x and a y in the figure's own units.
pub type Xy = (i32, i32);

/// How many colours the theme has for telling pieces apart.
const HUES: usize = 12;

/// The part of the plane that a figure shows.
#[derive(Clone, Copy, Debug)]
pub struct Bounds {
    pub left: i32,
    pub top: i32,
    pub width: i32,
    pub height: i32,
}

#[derive(Clone, Debug)]
pub struct Figure {
    pub(super) bounds: Bounds,
    /// The widest that it should be shown, in CSS pixels.
    pub(super) width: i32,
    /// Empty for a decoration that the text beside it already describes.
    pub(super) title: String,
    pub(super) role: &'static str,
    pub(super) shapes: Vec<Shape>,
    /// How many of the last shapes stay in front of whatever is added later.
    pub(super) in_front: usize,
    /// If parts of it take the focus: the rest of its start tag, those parts, and the start of a
    /// group for its shapes. It is already written, so that other checkers need no code for it.
    pub(super) opening: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    pub(super) geometry: Geometry,
    pub(super) role: &'static str,
    pub(super) hue: Option<usize>,
    pub(super) key: Option<usize>,
    pub(super) action: Option<String>,
    pub(super) drag: Option<String>,
    /// Whether a tap adds its own x and y to the action.
    pub(super) is_aimed: bool,
    label: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Geometry {
    Rectangle {
        corner: Xy,
        width: i32,
        height: i32,
    },
    Circle {
        centre: Xy,
        radius: i32,
    },
    /// Polylines, or polygons when closed, drawn as one element.
    Path {
        runs: Vec<Vec<Xy>>,
        is_closed: bool,
    },
    Text {
        centre: Xy,
        size: i32,
        text: String,
    },
    Image {
        corner: Xy,
        side: i32,
        address: String,
    },
}

impl Bounds {
    /// A box at the origin, with the same margin all round.
    pub fn around(width: i32, height: i32, margin: i32) -> Self {
        Self::with_margins(width, height, margin, margin)
    }

    /// A box at the origin, with the margin `near` above and to the left, and `far` opposite.
    pub fn with_margins(width: i32, height: i32, near: i32, far: i32) -> Self {
        Self { left: -near, top: -near, width: near + width + far, height: near + height + far }
    }
}

impl Figure {
    pub fn new(bounds: Bounds, width: i32, title: String) -> Self {
        let (shapes, opening) = (Vec::new(), String::new());
        Self { bounds, width, title, role: "", shapes, in_front: 0, opening }
    }

    /// Names what it shows, for the theme to size it by.
    pub fn role(mut self, role: &'static str) -> Self {
        self.role = role;
        self
    }

    pub fn is_described(&self) -> bool {
        !self.title.is_empty()
    }

    /// Later shapes are painted over earlier ones.
    pub fn add(&mut self, shape: Shape) {
        self.shapes.insert(self.shapes.len() - self.in_front, shape);
    }

    /// For what must stay readable under a hint, such as a name.
    pub fn add_in_front(&mut self, shape: Shape) {
        self.shapes.push(shape);
        self.in_front += 1;
    }

    /// In CSS pixels.
    pub(super) fn height(&self) -> i32 {
        let scaled = i64::from(self.width) * i64::from(self.bounds.height);
        (scaled / i64::from(self.bounds.width.max(1))) as i32
    }

    pub(super) fn text_alternative(&self) -> String {
        let mut text = self.title.clone();
        for label in self.shapes.iter().filter_map(|shape| shape.label.as_deref()) {
            text.push(' ');
            text.push_str(label);
        }
        text
    }
}

impl Shape {
    fn new(role: &'static str, geometry: Geometry) -> Self {
        Self {
            geometry,
            role,
            hue: None,
            key: None,
            action: None,
            drag: None,
            is_aimed: false,
            label: None,
        }
    }

    pub fn rectangle(role: &'static str, corner: Xy, width: i32, height: i32) -> Self {
        Self::new(role, Geometry::Rectangle { corner, width, height })
    }

    pub fn circle(role: &'static str, centre: Xy, radius: i32) -> Self {
        Self::new(role, Geometry::Circle { centre, radius })
    }

    pub fn lines(role: &'static str, runs: Vec<Vec<Xy>>) -> Self {
        Self::new(role, Geometry::Path { runs, is_closed: false })
    }

    pub fn polygons(role: &'static str, runs: Vec<Vec<Xy>>) -> Self {
        Self::new(role, Geometry::Path { runs, is_closed: true })
    }

    pub fn text(role: &'static str, centre: Xy, size: i32, text: impl ToString) -> Self {
        Self::new(role, Geometry::Text { centre, size, text: text.to_string() })
    }

    pub fn image(corner: Xy, side: i32, address: String) -> Self {
        Self::new("", Geometry::Image { corner, side, address })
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

    /// Says which piece it is a part of. A redraw keeps that piece's elements, wherever it has
    /// moved to and whatever was added or taken away around it.
    pub fn key(mut self, key: Option<usize>) -> Self {
        self.key = key;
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

    /// A tap on it sends `action X Y`, with the point that was tapped.
    pub fn aimed_action(mut self, action: String) -> Self {
        self.is_aimed = true;
        self.action(action)
    }

    /// Lets it be dragged. The drag sends `action`, then `drag DX DY X Y` as it goes, then `drop`.
    pub fn drag(mut self, action: String) -> Self {
        self.drag = Some(action);
        self
    }
}
