// Models writes the example's two glTF files, which are boxes on joints that swing.
// "go generate" runs it. A file from any modelling program can take the place of either.
package main

import (
	"log"
	"os"
)

var steel = paint{name: "steel", color: vec{0.06, 0.07, 0.09}}

func main() {
	for name, m := range map[string]model{"game/robot.glb": robot(), "game/beetle.glb": beetle()} {
		file, err := encode(m)
		if err == nil {
			err = os.WriteFile(name, file, 0o644)
		}
		if err != nil {
			log.Fatal(err)
		}
	}
}

func robot() model {
	head := joint{name: "head", at: vec{0, 0.55, 0}, boxes: []box{
		{"team", vec{0, 0.18, 0}, vec{0.38, 0.34, 0.36}},
		{"steel", vec{0, 0.19, 0.17}, vec{0.32, 0.16, 0.04}},
		{"light", vec{0, 0.19, 0.19}, vec{0.24, 0.05, 0.02}},
	}}
	trunk := joint{name: "trunk", at: vec{0, 0.9, 0}, joints: []joint{head}, boxes: []box{
		{"steel", vec{0, 0.05, 0}, vec{0.34, 0.24, 0.22}},
		{"team", vec{0, 0.34, 0}, vec{0.48, 0.38, 0.3}},
		{"light", vec{0, 0.38, 0.15}, vec{0.1, 0.1, 0.02}},
		{"steel", vec{0, 0.33, -0.2}, vec{0.3, 0.32, 0.12}},
	}}
	idle := clip{"idle", 3, []swing{{"trunk", y, 0, 0.08, 0}}}
	run := clip{"run", 0.6, []swing{{"trunk", x, 0.2, 0.03, 0}}}
	root := joint{name: "robot"}
	for i, side := range []string{"left", "right"} {
		out, phase := float32(1-2*i), float64(i)/2
		trunk.joints = append(trunk.joints, limb(side+"Arm", side+"Forearm", vec{0.32 * out, 0.48, 0}, 0.3, 0.14))
		root.joints = append(root.joints, limb(side+"Thigh", side+"Shin", vec{0.12 * out, 0.9, 0}, 0.45, 0.18))
		idle.swings = append(idle.swings, swing{side + "Forearm", x, -0.25, 0.1, phase})
		run.swings = append(run.swings,
			swing{side + "Thigh", x, -0.2, 0.8, phase}, swing{side + "Shin", x, 0.7, 0.65, phase - 0.2},
			swing{side + "Arm", x, 0, -0.8, phase}, swing{side + "Forearm", x, -1.2, 0, 0})
	}
	root.joints = append(root.joints, trunk)
	paints := []paint{steel, {name: "team", color: vec{0.8, 0.8, 0.8}}, {name: "light", glow: vec{0.4, 0.95, 1}}}
	return model{paints, root, []clip{idle, run}}
}

// limb hangs from a point, in two halves of one length.
func limb(upper, lower string, at vec, length, width float32) joint {
	middle := vec{0, -length / 2, 0}
	end := joint{name: lower, at: vec{0, -length, 0}, boxes: []box{{"team", middle, vec{width, length, width}}}}
	return joint{upper, at, []box{{"steel", middle, vec{0.8 * width, length, 0.8 * width}}}, []joint{end}}
}

func beetle() model {
	head := joint{name: "snout", at: vec{0, 0.38, 0.3}, boxes: []box{
		{"steel", vec{0, 0, 0.1}, vec{0.3, 0.22, 0.22}},
		{"light", vec{0.09, 0.04, 0.21}, vec{0.07, 0.07, 0.02}},
		{"light", vec{-0.09, 0.04, 0.21}, vec{0.07, 0.07, 0.02}},
	}}
	root := joint{name: "beetle", joints: []joint{head}, boxes: []box{
		{"shell", vec{0, 0.38, -0.05}, vec{0.52, 0.26, 0.72}},
		{"shell", vec{0, 0.55, -0.07}, vec{0.38, 0.1, 0.54}},
	}}
	idle := clip{"idle", 2, []swing{{"snout", y, 0, 0.4, 0}}}
	run := clip{"run", 0.3, []swing{{"snout", x, 0.1, 0.08, 0}}}
	for i, name := range []string{"legA", "legB", "legC", "legD", "legE", "legF"} {
		side, row := i%2, i/2
		out := float32(1 - 2*side)
		root.joints = append(root.joints, joint{name: name, at: vec{0.24 * out, 0.32, 0.2 - 0.25*float32(row)}, boxes: []box{
			{"steel", vec{0.11 * out, 0, 0}, vec{0.22, 0.06, 0.06}},
			{"steel", vec{0.22 * out, -0.145, 0}, vec{0.06, 0.35, 0.06}},
		}})
		run.swings = append(run.swings, swing{name, y, 0, 0.45, float64(row) / 2}) // Three feet go forward at a time.
	}
	paints := []paint{steel, {name: "shell", color: vec{0.1, 0.5, 0.08}}, {name: "light", glow: vec{1, 0.7, 0.1}}}
	return model{paints, root, []clip{idle, run}}
}
