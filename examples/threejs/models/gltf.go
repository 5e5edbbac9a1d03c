package main

import (
	"encoding/binary"
	"encoding/json"
	"maps"
	"math"
	"slices"
)

// The numbers by which glTF 2.0 names a component's type and a buffer view's use.
const (
	float         = 5126
	unsignedShort = 5123
	vertexData    = 34962
	indexData     = 34963
)

// keyframes is the number of steps in a clip.
const keyframes = 12

type object = map[string]any

// A document is a glTF file in the making: its lists, such as "nodes", and its one buffer.
type document struct {
	lists  map[string][]object
	buffer []byte
}

// encode returns a model as a .glb file.
func encode(m model) ([]byte, error) {
	d := &document{lists: map[string][]object{}}
	meshes, joints := d.addCubes(m.paints), map[string]int{}
	root := d.addJoint(m.root, meshes, joints)
	for _, c := range m.clips {
		d.addClip(c, joints)
	}
	file := object{
		"asset":   object{"version": "2.0"},
		"scene":   0,
		"scenes":  []object{{"nodes": []int{root}}},
		"buffers": []object{{"byteLength": len(d.buffer)}},
	}
	for name, list := range d.lists {
		file[name] = list
	}
	text, err := json.Marshal(file)
	for len(text)%4 != 0 {
		text = append(text, ' ')
	}
	chunks := slices.Concat(words(len(text)), []byte("JSON"), text, words(len(d.buffer)), []byte("BIN\x00"), d.buffer)
	const version, headerSize = 2, 12
	return slices.Concat([]byte("glTF"), words(version, headerSize+len(chunks)), chunks), err
}

func words(numbers ...int) (out []byte) {
	for _, n := range numbers {
		out = binary.LittleEndian.AppendUint32(out, uint32(n))
	}
	return out
}

// add appends to one of the lists, and returns the index.
func (d *document) add(list string, item object) int {
	d.lists[list] = append(d.lists[list], item)
	return len(d.lists[list]) - 1
}

// addData puts a slice in the buffer, with a view of it and an accessor. Each of ours is a multiple of four bytes long.
func (d *document) addData(data any, view, accessor object) int {
	start := len(d.buffer)
	d.buffer, _ = binary.Append(d.buffer, binary.LittleEndian, data) // Their elements have fixed sizes.
	maps.Copy(view, object{"buffer": 0, "byteOffset": start, "byteLength": len(d.buffer) - start})
	accessor["bufferView"] = d.add("bufferViews", view)
	return d.add("accessors", accessor)
}

// addCubes adds a unit cube in each paint, and returns the meshes by the paints' names.
// The cube has no normals, for which glTF prescribes flat shading.
func (d *document) addCubes(paints []paint) map[string]int {
	var corners []vec
	for i := range 8 {
		corners = append(corners, vec{float32(i&1) - 0.5, float32(i>>1&1) - 0.5, float32(i>>2) - 0.5})
	}
	var triangles []uint16
	for _, q := range [][4]uint16{{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}} {
		triangles = append(triangles, q[0], q[1], q[2], q[0], q[2], q[3])
	}
	position := d.addData(corners, object{"target": vertexData},
		object{"componentType": float, "type": "VEC3", "count": len(corners), "min": corners[0], "max": corners[7]})
	indices := d.addData(triangles, object{"target": indexData},
		object{"componentType": unsignedShort, "type": "SCALAR", "count": len(triangles)})

	meshes := map[string]int{}
	for _, p := range paints {
		material := d.add("materials", object{
			"name": p.name, "emissiveFactor": p.glow,
			"pbrMetallicRoughness": object{"baseColorFactor": append(p.color[:], 1), "metallicFactor": 0, "roughnessFactor": 0.6},
		})
		primitive := object{"attributes": object{"POSITION": position}, "indices": indices, "material": material}
		meshes[p.name] = d.add("meshes", object{"primitives": []object{primitive}})
	}
	return meshes
}

// addJoint adds the nodes of a joint and of all that it carries, and notes each joint's in joints.
func (d *document) addJoint(j joint, meshes, joints map[string]int) int {
	var children []int
	for _, b := range j.boxes {
		children = append(children, d.add("nodes", object{"mesh": meshes[b.paint], "translation": b.at, "scale": b.size}))
	}
	for _, child := range j.joints {
		children = append(children, d.addJoint(child, meshes, joints))
	}
	joints[j.name] = d.add("nodes", object{"name": j.name, "translation": j.at, "children": children})
	return joints[j.name]
}

func (d *document) addClip(c clip, joints map[string]int) {
	var times []float32
	for i := range keyframes + 1 {
		times = append(times, c.seconds*float32(i)/keyframes)
	}
	input := d.addData(times, object{},
		object{"componentType": float, "type": "SCALAR", "count": len(times), "min": times[:1], "max": times[keyframes:]})

	var samplers, channels []object
	for i, s := range c.swings {
		var turns [][4]float32 // quaternions
		for k := range times {
			sin, cos := math.Sincos((s.rest + s.reach*math.Sin(2*math.Pi*(float64(k)/keyframes+s.phase))) / 2)
			turn := [4]float32{3: float32(cos)}
			turn[s.axis] = float32(sin)
			turns = append(turns, turn)
		}
		output := d.addData(turns, object{}, object{"componentType": float, "type": "VEC4", "count": len(turns)})
		samplers = append(samplers, object{"input": input, "output": output})
		channels = append(channels, object{"sampler": i, "target": object{"node": joints[s.joint], "path": "rotation"}})
	}
	d.add("animations", object{"name": c.name, "samplers": samplers, "channels": channels})
}
