/* INI files, string tables and scene files. */
#include "samples.h"

#include "forge/string_table_writer.h"

static const char dazzles[] =
    "; Lights\r\n[Dazzles_List]\r\n0=LAMP\r\n1=SUN\r\n[Lensflares_List]\r\n0=RINGS\r\n"
    "[LAMP]\r\nDazzleTextureName=paint.tga\r\nHaloTextureName=detail.tga\r\nHaloColor=1,0.5,0\r\n"
    "DazzleDirection=0,-1,0\r\nDazzleDirectionArea=0.9\r\nDazzleArea=0.5\r\nHistoryWeight=0.9\r\n"
    "BlinkPeriod=1\r\nBlinkOnTime=0.5\r\nFadeoutStart=50\r\nFadeoutEnd=200\r\nRadius=2\r\n"
    "[SUN]\r\nUseCameraTranslation=0\r\nDazzleArea=0.4\r\nDazzleDirectionArea=0\r\n"
    "HaloScaleX=0.2\r\nDazzleSizePow=2\r\nLensflareName=RINGS\r\n"
    "[RINGS]\r\nTextureName=paint.tga\r\nFlareCount=2\r\nFlareLocation1=0.5\r\nFlareSize1=0.1\r\n"
    "FlareColor1=1,1,1\r\nFlareUV1=0,0,1,1\r\nFlareLocation2=-1\r\nFlareSize2=0.2\r\n";

static const char ground[] =
    "Terrain Grass\n  Texture = ground.tga\n  Class = GRASS\nEnd\n"
    "Terrain Sand\n  Texture = ground.tga\nEnd\n"
    "Road Lane\n  Texture = paint.tga\n  RoadWidth = 8\n  RoadWidthInTexture = 0.9\nEnd\n"
    "Bridge Span\n  BridgeScale = 0.7\n  BridgeModelName = Span\n  Texture = paint.tga\nEnd\n";

static const char settings[] =
    "GameData\n  UseCloudMap = No\n  CameraPitch = 37.5\n  CameraHeight = 100\n"
    "  MaxTankTrackEdges = 20\n  MaxTankTrackFadeDelay = 900\n  ParticleScale = 1\n"
    "  UnitDamagedThreshold = 0.7\n  FogAlpha = 127\n  PartitionCellSize = 40\n  SkyBoxScale = 8\n"
    "  VertexWaterAvailableMaps1 = Maps\\Isle.map\n  VertexWaterXGridCells1 = 4\n"
    "  VertexWaterYGridCells1 = 4\n  VertexWaterGridSize1 = 10\n"
    "  VertexWaterAttenuationRange1 = 20\nEnd\n"
    "WaterSet AFTERNOON\n  DiffuseColor = R:200 G:200 B:255 A:180\nEnd\n"
    "WaterTransparency\n  TransparentWaterDepth = 3\n  StandingWaterTexture = paint.tga\n"
    "  StandingWaterColor = R:255 G:255 B:255\nEnd\n"
    "Weather\n  SnowEnabled = Yes\n  SnowTexture = paint.tga\n  SnowBoxDimensions = 20\n"
    "  SnowBoxDensity = 0.5\nEnd\n";

static const char cursors[] =
    "InGameUI\n  BombRadiusCursor\n    Texture = paint\n    Style = SHADOW_ADDITIVE_DECAL\n"
    "    OpacityMin = 25%\n    OpacityThrobTime = 500\n    Color = R:255 G:0 B:0\n  End\nEnd\n";

static const char particles[] =
    "ParticleSystem Smoke\n  Priority = CRITICAL\n  Shader = ALPHA\n  Type = PARTICLE\n"
    "  ParticleName = paint.tga\n  Lifetime = 4 6\n  Size = 1 2\n  SizeRate = 0 1\n"
    "  BurstCount = 1 2\n  BurstDelay = 1 1\n  Alpha1 = 1 1 0\n  Alpha2 = 0 0 5\n"
    "  Color1 = R:255 G:99 B:0 0\n  Color2 = R:9 G:9 B:9 4\n  Gravity = -0.1\n"
    "  DriftVelocity = X:0.1 Y:0 Z:0\n  VelocityType = OUTWARD\n  VelOutward = 1 2\n"
    "  VolumeType = CYLINDER\n  VolCylinderRadius = 2\n  WindMotion = PingPong\n"
    "  SlaveSystem = Streak\n  PerParticleAttachedSystem = Streak\nEnd\n"
    "ParticleSystem Streak\n  Shader = ADDITIVE\n  Type = STREAK\n  ParticleName = paint.tga\n"
    "  SystemLifetime = 3\n  Lifetime = 3 3\n  Size = 1 1\n  BurstCount = 1 1\n"
    "  Color1 = R:255 G:255 B:255 0\n  VelocityType = SPHERICAL\n  VelSpherical = 1 1\n"
    "  VolumeType = BOX\n  VolBoxHalfSize = X:1 Y:1 Z:1\nEnd\n";

static const char objects[] =
    "PlayerTemplate FactionRed\n  PreferredColor = R:255 G:0 B:0\nEnd\n"
    "Object Tank ; a remark\n  KindOf = VEHICLE STICK_TO_TERRAIN_SLOPE\n  Scale = 1.5\n"
    "  Shadow = SHADOW_DECAL\n  ShadowTexture = paint\n  ShadowSizeX = 9\n"
    "  Draw = W3DTankDraw Tag1\n    TrackMarks = paint.tga\n    IgnoreConditionStates = SNOW\n"
    "    DefaultConditionState\n      Model = Tank\n      IdleAnimation = Tank.Tank 0 2\n"
    "      AnimationMode = ONCE\n      Flags = RANDOMSTART\n      Turret = Turret\n"
    "      TurretArtAngle = 30\n      WeaponMuzzleFlash = PRIMARY Lamp\n      TransitionKey = Up\n "
    "   End\n"
    "    ConditionState = REALLYDAMAGED\n      HideSubObject = Skin\n      ShowSubObject = Lamp\n"
    "      ParticleSysBone = Turret Smoke\n      TransitionKey = Down\n    End\n"
    "    AliasConditionState = DAMAGED NIGHT\n"
    "    TransitionState = Up Down\n      Animation = Tank.Tank\n    End\n  End\n"
    "  Draw = W3DModelDraw Tag2\n    AttachToBoneInAnotherModule = Turret\n"
    "    ConditionState = NONE\n      Model = Crate\n    End\n  End\n"
    "  Behavior = ChinookAIUpdate Tag3\n    NumRopes = 1\n    Turret\n      ControlledWeaponSlots "
    "= PRIMARY\n"
    "      AllowsPitch = Yes\n    End\n  End\n  Locomotor = SET_NORMAL Tracks\n"
    "  Behavior = TransitionDamageFX Tag5\n    RubbleFXList1 = Loc: X:0 Y:0 Z:1 FXList:Bang\n"
    "    ReallyDamagedParticleSystem1 = Bone:Turret RandomBone:Yes PSys:Smoke\n  End\n"
    "  Behavior = SubObjectsUpgrade Tag6\n    TriggeredBy = Armour\n    HideSubObjects = Lamp\n"
    "  End\n  Behavior = SlowDeathBehavior Tag7\n    DeathTypes = ALL -CRUSHED\n"
    "    DestructionDelay = 99\n    SinkRate = 2\n    FX = FINAL Bang\n"
    "    OCL = INITIAL Scrap\n    Weapon = FINAL Gun\n  End\n"
    "  Behavior = OverlordContain Tag10\n    PayloadTemplateName = Rider\n  End\n"
    "  Behavior = StealthUpdate Tag9\n    FriendlyOpacityMin = 30%\n    GridDecalTemplate\n"
    "      Texture = paint\n    End\n  End\n"
    "  ClientUpdate = SwayClientUpdate Tag8\n  End\n"
    "  WeaponSet\n    Conditions = None\n    Weapon = PRIMARY Gun\n  End\nEnd\n"
    "ObjectReskin Police Tank\n  Draw = W3DPoliceCarDraw Tag1\n    ConditionState = NONE\n"
    "      Model = Tank\n      Animation = Tank.Tank\n      AnimationMode = LOOP\n    End\n  End\n"
    "End\n"
    "Object Tree\n  Draw = W3DTreeDraw Tag1\n    ModelName = Crate\n    TextureName = paint.tga\n"
    "    DoShadow = Yes\n  End\nEnd\n"
    "Object Rock\n  BuildVariations = Rock Tree\n  Draw = W3DPropDraw Tag1\n    ModelName = Crate\n"
    "  End\nEnd\n";

static const char effects[] =
    "Upgrade Armour\nEnd\n"
    "FXList Bang\n  Sound\n    Name = Bang\n  End\n  ParticleSystem\n    Name = Streak\n"
    "    Count = 2\n    Radius = 1 2\n    InitialDelay = 0 50\n    RotateY = 9\n"
    "    Ricochet = Yes\n    UseCallersRadius = Yes\n  End\n  LightPulse\n    Radius = 30\n"
    "    Color = R:255 G:99 B:0\n    DecreaseTime = 99\n  End\n  TerrainScorch\n    Radius = 5\n"
    "  End\n  Tracer\n    Speed = 99\n    DecayAt = 0.5\n  End\n  ViewShake\n    Type = STRONG\n"
    "  End\n  RayEffect\n    Name = Rock\n  End\n  FXListAtBonePos\n    FX = Puff\n"
    "    BoneName = Turret\n  End\nEnd\n"
    "FXList Puff\n  ParticleSystem\n    Name = Streak\n  End\nEnd\n"
    "Weapon Gun\n  FireFX = Bang\n  ProjectileObject = Shell\n  ProjectileExhaust = Smoke\n"
    "  ProjectileDetonationFX = Bang\n  LaserName = Beam\n  ProjectileStreamName = Jet\n"
    "  WeaponSpeed = 300\n  WeaponRecoil = 5\n  AttackRange = 40\n  ClipSize = 2\n"
    "  DelayBetweenShots = Min:30 Max:60\n  ClipReloadTime = 90\n  PreAttackDelay = 30\nEnd\n"
    "ObjectCreationList Drop\n  DeliverPayload\n    DeliveryDecal\n      Texture = paint\n"
    "    End\n  End\nEnd\n"
    "ObjectCreationList Scrap\n  CreateDebris\n    ModelNames = Crate Tank\n    Count = 2\n"
    "    Mass = 5\n    Disposition = SEND_IT_UP\n    DispositionIntensity = 0.1\n"
    "    ParticleSystem = Smoke\n    FXFinal = Bang\n  End\n  CreateObject\n"
    "    ObjectNames = Tank\n    Disposition = RANDOM_FORCE\n    MaxForceMagnitude = 1\n"
    "    MaxLifetime = 99\n  End\nEnd\n"
    "Object Rider\n  Draw = W3DDependencyModelDraw Tag1\n    AttachToBoneInContainer = Turret\n"
    "    ConditionState = NONE\n      Model = Crate\n    End\n  End\nEnd\n"
    "Locomotor Tracks\n  Appearance = TREADS\n  Speed = 30\n  PitchStiffness = 0.2\nEnd\n"
    "Object Shell\n  Draw = W3DTruckDraw Tag1\n    LeftFrontTireBone = Turret\n    Dust = Smoke\n"
    "    ConditionState = NONE\n      Model = Tank\n    End\n  End\n"
    "  Behavior = DumbProjectileBehavior Tag2\n    FirstHeight = 9\n  End\nEnd\n"
    "Object Beam\n  Draw = W3DLaserDraw Tag1\n    Texture = paint.tga\n    NumBeams = 2\n"
    "    InnerBeamWidth = 1\n    Tile = Yes\n    Segments = 3\n    ArcHeight = 4\n  End\n"
    "  ClientUpdate = LaserUpdate Tag2\n    TargetParticleSystem = Smoke\n  End\nEnd\n"
    "Object Jet\n  Draw = W3DProjectileStreamDraw Tag1\n    Width = 1\n    MaxSegments = 3\n"
    "  End\nEnd\n";

static const char overrides[] =
    "Object Tank\n  RemoveModule Tag2\n  ReplaceModule Tag1\n    Draw = W3DModelDraw Tag4\n"
    "      ConditionState = NONE\n        Model = Tank\n        ParticleSysBone = None Smoke\n"
    "      End\n    End\n  End\nEnd\n";

static const char model_scene[] =
    "{\"version\": 1, \"load\": [\"sparks.w3d\"], \"look\": \"classic\", \"size\": [32, 24],\n"
    " \"filter\": \"trilinear\", \"msaa\": 2, \"shadows\": true, \"time_ms\": 99, \"step_ms\": "
    "33,\n"
    " \"seed\": 3, \"background\": [0, 0, 0.2], \"ambient\": [0.3, 0.3, 0.3],\n"
    " \"fog\": {\"color\": [1, 1, 1], \"start\": 5, \"end\": 90},\n"
    " \"dazzle_ini\": \"Dazzle.INI\", \"dazzle_style\": \"billboard\", \"dazzle_occlusion\": "
    "\"ray\",\n"
    " \"camera\": {\"eye\": [0, -20, 5], \"target\": [0, 0, 0], \"up\": [0, 0, 1], \"hfov_deg\": "
    "60,\n"
    "  \"near\": 1, \"far\": 200},\n"
    " \"directional_lights\": [{\"direction\": [0, 1, -1], \"color\": [1, 1, 1]}],\n"
    " \"point_lights\": [{\"position\": [0, 0, 4], \"color\": [1, 0, 0], \"outer_radius\": 9}],\n"
    " \"file_lights\": [{\"file\": \"rare.w3d\", \"index\": 0}],\n"
    " \"objects\": [{\"model\": \"TANK\", \"animation\": \"TANK.TANK\", \"frame\": 2, "
    "\"start_frame\": 0,\n"
    "  \"lod\": \"auto\", \"house_color\": \"#ff8000\", \"hide\": [\"SKIN\"], \"interpolate\": "
    "false},\n"
    "  {\"model\": \"SMOKE\", \"transform\": [1, 0, 0, 2, 0, 1, 0, 0, 0, 0, 1, 0]}],\n"
    " \"dazzles\": [{\"type\": \"SUN\", \"position\": [1, 0, 3], \"scale\": 2, \"glare_tint\": [1, "
    "0, 0]}]}\n";

static const char map_scene[] =
    "{\"map\": \"Isle.map\", \"time_of_day\": \"night\", \"layers\": [\"terrain\", \"water\", "
    "\"tracks\"],\n"
    " \"time_ms\": 200, \"camera\": {\"player\": 1},\n"
    " \"objects\": [{\"template\": \"Tank\", \"position\": [9, 9], \"yaw_deg\": 9, \"velocity\": "
    "[90, 0, 0],\n"
    "   \"conditions\": [\"NIGHT\"], \"turret_deg\": 9, \"drive\": true,\n"
    "   \"actions\": [{\"at_ms\": 9, \"health\": 0.5}, {\"at_ms\": 50, \"die\": true}]}],\n"
    " \"particle_systems\": [{\"name\": \"Smoke\", \"position\": [20, 20]}],\n"
    " \"scorch_marks\": [{\"position\": [30, 30], \"radius\": 9, \"type\": 2}]}\n";

static const struct forge_string strings[] = {{"OBJECT:Tank", "A \"Tank\"\n", "Voice"},
                                              {"OBJECT:Far", "Тигр 전차 \xF0\xA0\x80\x8B"}};

static const char names[] =
    "w3dr-names 1\nfile Art/W3D/man.w3d\nmodel MAN\non MAN_SKL\nhas MAN.HAT\nfile man_skl.w3d\n"
    "skeleton MAN_SKL\nhas ROOT\nhas HAND01\nfile run.w3d\nanimation MAN_SKL.RUN\non "
    "MAN_SKL\nmoves 1\n"
    "file hat.dds\nfile Data/INI/ParticleSystem/More.ini\nParticleSystem Dust\nend\n";

static const char frame_scene[] =
    "{\"map\": \"Isle.map\", \"time_ms\": 99, \"sky_box\": true, \"markers\": true,\n"
    " \"shroud\": {\"state\": \"fogged\", \"rows\": [\"#.\", \"-\"], \"cell_size\": 9,\n"
    "  \"areas\": [{\"position\": [9, 9], \"radius\": 9}]},\n"
    " \"objects\": [{\"template\": \"Tank\", \"sight\": 20, \"marker\": \"unit\", \"flash\": "
    "true,\n"
    "  \"tint\": \"frenzy\", \"stealth\": \"friendly-detected\", \"rope_length\": 9}],\n"
    " \"radius_decals\": [{\"name\": \"Tank\", \"position\": [9, 9], \"radius\": 9}],\n"
    " \"fades\": [{\"type\": \"subtract\", \"to\": 0.5, \"rise_ms\": 200}],\n"
    " \"screen_filters\": [{\"at_ms\": 9, \"type\": \"follow\", \"followed\": 0}]}\n";

void add_text_samples(struct samples *samples) {
    put_text(add_sample(samples, "names", "listed-names"), "%s", names);
    *add_sample(samples, "strings", "compiled-strings") = csf_write(strings, COUNT_OF(strings));
    *add_sample(samples, "strings", "plain-strings") = str_write(strings, COUNT_OF(strings));
    put_text(add_sample(samples, "dazzle-ini", "Dazzle.INI"), "%s", dazzles);
    put_text(add_sample(samples, NULL, "Data/INI/Terrain.ini"), "%s", ground);
    put_text(add_sample(samples, NULL, "Data/INI/GameData.ini"), "%s", settings);
    put_text(add_sample(samples, NULL, "Data/INI/InGameUI.ini"), "%s", cursors);
    put_text(add_sample(samples, NULL, "Data/INI/ParticleSystem.ini"), "%s", particles);
    put_text(add_sample(samples, NULL, "Data/INI/Object/All.ini"), "%s", objects);
    put_text(add_sample(samples, NULL, "Data/INI/FXList.ini"), "%s", effects);
    put_text(add_sample(samples, "game-ini", "all-blocks"), "%s%s%s%s%s%s", ground, settings,
             cursors, particles, objects, effects);
    put_text(add_sample(samples, "game-ini", "overrides"), MAP_INI_MARK "\n%s", overrides);
    put_text(add_sample(samples, "scene", "model-scene"), "%s", model_scene);
    put_text(add_sample(samples, "scene", "map-scene"), "%s", map_scene);
    put_text(add_sample(samples, "scene", "frame-scene"), "%s", frame_scene);
}
