// The keys at the top of a scene file, most of which a `view` takes too.
#pragma once
#include "scenes/model/key.h"

enum {
    SCENE_FORMAT_VERSION = 1
};

extern const key_spec scene_version_key, scene_title_key, scene_size_key, scene_crop_key,
    scene_fps_key, scene_frames_key, scene_duration_key, scene_background_key, scene_vars_key,
    scene_defaults_key, scene_macros_key, scene_include_key, scene_data_key, scene_camera_key,
    scene_light_key, scene_sort_key, scene_world_key, scene_overlay_key;

extern const key_spec camera_at_key, camera_look_at_key, camera_up_key, camera_projection_key,
    camera_fov_key, camera_height_key, camera_azimuth_key, camera_elevation_key, camera_zoom_key;
extern const key_spec light_from_key, light_at_key, light_color_key, light_strength_key,
    light_reach_key, light_shadows_key, light_softness_key, light_radius_key, light_ambient_key,
    light_sources_key;
extern const key_spec sort_method_key, sort_first_key, sort_numbers_key, sort_cuts_key;

enum {
    PROJECTION_PERSPECTIVE,
    PROJECTION_ORTHOGRAPHIC,
};

enum {
    LIGHT_WORD_SOFT,
    LIGHT_WORD_NONE,
};

enum {
    SORT_WORD_EXACT,
    SORT_WORD_CENTROID,
};

enum {
    CUTS_WORD_FALSE,
    CUTS_WORD_TRUE,
};

extern const key_spec *const scene_keys[];

/// Of each file under `data`.
extern const key_spec data_file_key, data_encoding_key, data_decimal_key;

enum {
    DECIMAL_POINT,
    DECIMAL_COMMA,
};

enum {
    CROP_FALSE ///< The first of the words of scene_crop_key.
};
