"""Draws glTF files with Blender's own importer and renderer, for test-export.sh.

    blender -b -P blender_draw.py -- SIDE FOV [FILE.glb SECONDS|rest EYE TARGET OUT.png]...

White light comes evenly from all round and nothing casts a shadow, so each surface shows its own
colour, as under w3dr's white ambient light.
"""
import math
import sys

import bpy
import mathutils
import numpy

# Blender 3.4's importer uses this name, which later releases of numpy dropped.
vars(numpy).setdefault("bool", bool)


def vector(text: str) -> mathutils.Vector:
    return mathutils.Vector([float(number) for number in text.split(",")])


def aim(fov: float, eye: str, target: str) -> None:
    camera = bpy.data.objects.new("camera", bpy.data.cameras.new("camera"))
    camera.data.angle = math.radians(fov)
    camera.data.clip_end = 100000
    camera.location = vector(eye)
    camera.rotation_euler = (vector(target) - vector(eye)).to_track_quat("-Z", "Y").to_euler()
    bpy.context.scene.collection.objects.link(camera)
    bpy.context.scene.camera = camera


def make_matte(material: bpy.types.Material) -> None:
    """Takes away glTF's sheen, and gives Cycles the alpha test that only Eevee does by itself."""
    tree = material.node_tree
    for node in [node for node in tree.nodes if node.type == "BSDF_PRINCIPLED"]:
        for name, value in (("Specular", 0), ("Specular IOR Level", 0), ("Roughness", 0.4)):
            if name in node.inputs:
                node.inputs[name].default_value = value
        if material.blend_method == "CLIP" and node.inputs["Alpha"].links:
            test = tree.nodes.new("ShaderNodeMath")
            test.operation = "GREATER_THAN"
            test.inputs[1].default_value = material.alpha_threshold
            tree.links.new(node.inputs["Alpha"].links[0].from_socket, test.inputs[0])
            tree.links.new(test.outputs[0], node.inputs["Alpha"])


def load(file: str, seconds: str) -> None:
    scene = bpy.context.scene
    bpy.ops.import_scene.gltf(filepath=file)
    for thing in scene.objects:
        thing.visible_shadow = thing.visible_diffuse = thing.visible_glossy = False
    for material in bpy.data.materials:
        make_matte(material)
    if seconds != "rest":
        frame = float(seconds) * scene.render.fps
        scene.frame_set(int(frame), subframe=frame % 1)


def draw(side: int, out: str) -> None:
    scene = bpy.context.scene
    scene.world = bpy.data.worlds.new("white")
    scene.world.color = (1, 1, 1)
    scene.view_settings.view_transform = "Standard"
    scene.render.engine = "CYCLES"
    scene.cycles.samples = 16
    scene.cycles.use_denoising = False
    scene.cycles.filter_width = 1
    scene.cycles.transparent_max_bounces = 64
    scene.render.film_transparent = True
    scene.render.dither_intensity = 0
    scene.render.resolution_x = scene.render.resolution_y = side
    scene.render.filepath = out
    bpy.ops.render.render(write_still=True)


def main(arguments: list[str]) -> None:
    for first in range(2, len(arguments), 5):
        file, seconds, eye, target, out = arguments[first:first + 5]
        bpy.ops.wm.read_factory_settings(use_empty=True)
        load(file, seconds)
        aim(float(arguments[1]), eye, target)
        draw(int(arguments[0]), out)


main(sys.argv[sys.argv.index("--") + 1:])
