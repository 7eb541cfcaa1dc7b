# Makes yard.glb: blender --background --factory-startup --python yard.py
import math
import os

import bpy


def box(name, x, height, size=(2, 2), bottom=0, turn=0, parent=None):
    bpy.ops.mesh.primitive_cube_add(size=1, location=(x, 0, bottom + height / 2))
    made = bpy.context.object
    made.name, made.scale = name, (*size, height)
    made.rotation_euler.z = math.radians(turn)
    bpy.context.view_layer.update()
    if parent:
        made.parent, made.matrix_parent_inverse = parent, parent.matrix_world.inverted()
    return made


bpy.ops.wm.read_factory_settings(use_empty=True)
floor = box("Floor", 22, 1, (52, 8), bottom=-1)
box("Fence-colonly", -3, 1, (0.2, 2), parent=floor)
pairs = [("Rock", "Rock-colonly"), ("Tree", "tree_ConvColOnly"), ("Crate", "UCX_Crate_01"), ("Bush", "Bush-col")]
for number, (mesh, proxy) in enumerate(pairs):
    box(mesh, 4 * number, 3)
    box(proxy, 4 * number, 1)
box("Shape-colonly", 16, 1, parent=box("Statue", 16, 3))
box("Rock.001", 20, 3)
box("Sketch-noimp", 24, 3)
box("Goal", 28, 3)
box("WaterTower", 32, 3)
bpy.ops.mesh.primitive_plane_add(size=2, location=(36, 0, 2))
bpy.context.object.name = "Water.001"
box("Ladder", 40, 4, (0.6, 0.1), turn=30)
box("ladder_2", 44, 4, (0.1, 0.6))
bpy.ops.object.empty_add(type="CUBE", location=(0, 0, 9))
bpy.context.object.name = "Forbidden_Roof"

path = os.path.join(os.path.dirname(os.path.abspath(__file__)), "yard.glb")
bpy.ops.export_scene.gltf(filepath=path, export_normals=False, export_texcoords=False)
