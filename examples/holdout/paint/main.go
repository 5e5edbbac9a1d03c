// Paint draws the PNG files of examples/holdout. Run go generate in that folder after changing it.
// Figures and guns are small 3D models, which studio.go photographs.
package main

import (
	"bytes"
	"image"
	"image/png"
	"log"
	"os"
)

func main() {
	pictures := map[string]image.Image{
		"map/sky.png":         flat(3072, 384, sky),
		"map/ashlar.png":      flat(192, 192, ashlar(stone)),
		"map/sandstone.png":   flat(192, 192, ashlar(sand)),
		"map/facade.png":      flat(128, 256, facade),
		"map/battlements.png": flat(96, 64, battlements),
		"map/railing.png":     flat(64, 48, railing),
		"map/cobbles.png":     flat(256, 256, cobbles),
		"map/flags.png":       flat(192, 192, flags),

		"web/art/ghoul.png":    sheet(144, 2.3, monsterPoses, ghoul),
		"web/art/gazer.png":    sheet(128, 2.4, monsterPoses, gazer),
		"web/art/brute.png":    sheet(208, 4.2, monsterPoses, brute),
		"web/art/survivor.png": sheet(144, 2.2, survivorPoses, survivor),
		"web/art/rifle.png":    inHand(rifle),
		"web/art/shotgun.png":  inHand(shotgun),
		"web/art/launcher.png": inHand(launcher),
		"web/art/shells.png":   onShow(shotgun),
		"web/art/grenades.png": onShow(launcher),
		"web/art/medikit.png":  onShow(medikit),
		"web/art/flash.png":    flat(128, 128, flash),
		"web/art/blast.png":    flat(6*96, 96, blast),
	}
	for path, picture := range pictures {
		var file bytes.Buffer
		err := (&png.Encoder{CompressionLevel: png.BestCompression}).Encode(&file, picture)
		if err == nil {
			err = os.WriteFile(path, file.Bytes(), 0o644)
		}
		if err != nil {
			log.Fatal(err)
		}
	}
}
