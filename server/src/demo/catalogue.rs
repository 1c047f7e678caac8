//! What the demo shop sells.

use Shape::{Can, Pot, Seeds, Tool};

#[derive(Clone, Copy)]
enum Shape {
    Tool,
    Pot,
    Can,
    Seeds,
}

pub struct Product {
    pub name: &'static str,
    pub cents: u32,
    pub stock: u32,
    pub tags: &'static [&'static str],
    shape: Shape,
    hue: u16,
}

const fn product(
    name: &'static str,
    cents: u32,
    stock: u32,
    tags: &'static [&'static str],
    shape: Shape,
    hue: u16,
) -> Product {
    Product { name, cents, stock, tags, shape, hue }
}

pub const PRODUCTS: [Product; 14] = [
    product("Hand trowel", 1450, 32, &["steel", "ash"], Tool, 25),
    product("Terracotta pot", 890, 120, &["clay", "outdoor"], Pot, 16),
    product("Watering can", 3200, 0, &["zinc"], Can, 190),
    product("Tomato seeds", 295, 240, &["organic", "summer"], Seeds, 4),
    product("Glazed planter", 4275, 6, &["ceramic", "indoor"], Pot, 215),
    product("Border spade", 5400, 11, &["steel", "oak"], Tool, 140),
    product("Basil seeds", 249, 85, &["organic"], Seeds, 110),
    product("Copper mister", 1999, 0, &[], Can, 28),
    product("Bulb planter", 2150, 19, &["steel"], Tool, 265),
    product("Stone urn", 124_900, 2, &["limestone", "outdoor"], Pot, 45),
    product("Sunflower seeds", 320, 150, &["summer"], Seeds, 44),
    product("Indoor can", 2400, 27, &["steel", "indoor"], Can, 340),
    product("Seedling scoop", 775, 0, &["bamboo"], Tool, 85),
    product("Lavender seeds", 350, 64, &["perennial"], Seeds, 275),
];

pub fn find(slug: &str) -> Option<&'static Product> {
    PRODUCTS.iter().find(|product| product.slug() == slug)
}

impl Product {
    pub fn slug(&self) -> String {
        trowel_model::slug(self.name)
    }

    pub fn price(&self) -> String {
        match (self.cents / 100_000, self.cents / 100 % 1000, self.cents % 100) {
            (0, dollars, cents) => format!("${dollars}.{cents:02}"),
            (thousands, dollars, cents) => format!("${thousands},{dollars:03}.{cents:02}"),
        }
    }

    pub fn picture(&self) -> String {
        let (body, detail) = match self.shape {
            Tool => {
                ("M66 50h28c2 18-5 32-14 40c-9-8-16-22-14-40z", "M75 16a5 5 0 0 1 10 0v22h-3v28h-4V38h-3z")
            }
            Pot => ("M56 40h48l-7 44H63z", "M51 28h58v13H51z"),
            Can => (
                "M62 38h38v44H62V68L38 42l5-5l19 18z",
                "M100 44a15 15 0 0 1 0 30v-5a10 10 0 0 0 0-20zM30 42l13-13l5 8l-10 10z",
            ),
            Seeds => (
                "M57 18h46v66H57z",
                "M57 18h46v9H57zM78 74V60c-9 0-13-6-13-14c8 0 13 3 15 9c2-9 7-14 16-14c0 10-5 17-14 17v16z",
            ),
        };
        let hue = self.hue;
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 160 100"><rect width="160" height="100" fill="hsl({hue} 45% 92%)"/><path d="{body}" fill="hsl({hue} 45% 60%)"/><path d="{detail}" fill="hsl({hue} 45% 34%)"/></svg>"#
        )
    }
}
