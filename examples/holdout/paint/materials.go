package main

var (
	firelight = shades(4, 0x8a2f22, 0xf59a4e)

	pallor  = &material{ramp: shades(7, 0x1d2b3a, 0x3f7465, 0x8cc48a, 0xe6f7c4), gloss: 0.15}
	hide    = &material{ramp: shades(7, 0x2a0f26, 0x7c2030, 0xcc4a3a, 0xffa070), gloss: 0.2}
	plum    = &material{ramp: shades(7, 0x1c1238, 0x502a80, 0x9a58c4, 0xf0b4f0), gloss: 0.3}
	leather = &material{ramp: shades(6, 0x1c1220, 0x55332e, 0xa87450)}
	wing    = &material{ramp: shades(6, 0x4a1646, 0xa8326e, 0xff8aa0)}
	ivory   = &material{ramp: shades(6, 0x4a3c50, 0xc0ab90, 0xfffbe8), gloss: 0.2}
	iron    = &material{ramp: shades(8, 0x10121f, 0x2c344c, 0x66769a, 0xd8e6ff), gloss: 0.4}
	soot    = &material{ramp: shades(5, 0x0d0a18, 0x1e1e30, 0x484c66), gloss: 0.2}
	brass   = &material{ramp: shades(7, 0x3c2020, 0xa86a24, 0xf0bc4c, 0xfff6c8), gloss: 0.4}
	timber  = &material{ramp: shades(7, 0x28121a, 0x7a3a20, 0xc8783c, 0xf8c080), gloss: 0.2}
	olive   = &material{ramp: shades(7, 0x101e22, 0x2c5a3c, 0x74a850, 0xdcf0a0), gloss: 0.3}
	enamel  = &material{ramp: shades(7, 0x4a4e6a, 0xb4bcd0, 0xffffff, 0xffffff), gloss: 0.2}
	livery  = &material{ramp: shades(7, 0x38103c, 0xb010b0, 0xff30ff, 0xffd8ff), gloss: 0.4} // The page repaints magenta.

	ember = &material{ramp: shades(4, 0xf0501a, 0xffb030, 0xfff6c0), glows: true}
	frost = &material{ramp: shades(4, 0x1a9cd8, 0x60e8ff, 0xeaffff), glows: true}
	venom = &material{ramp: shades(4, 0x28b840, 0x90f858, 0xf0ffc8), glows: true}
)
