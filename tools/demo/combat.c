/* The INI files that bring the tank to life: its states, its weapons and their effects. */
#include "demo/workshop.h"

static const char tank[] =
    "Object BattleTank\n"
    "  DisplayName = OBJECT:BattleTank\n"
    "  Side = Demo\n"
    "  KindOf = VEHICLE SELECTABLE CAN_ATTACK SCORE\n"
    "  Draw = W3DTankDraw ModuleTag_01\n"
    "    OkToChangeModelColor = Yes\n"
    "    DefaultConditionState\n"
    "      Model = Tank\n"
    "      Turret = Turret\n"
    "      TurretPitch = TurretEL\n"
    "      WeaponFireFXBone = PRIMARY Muzzle\n"
    "      WeaponLaunchBone = PRIMARY Muzzle\n"
    "      WeaponMuzzleFlash = PRIMARY MuzzleFX\n"
    "      WeaponRecoilBone = PRIMARY Barrel\n"
    "    End\n"
    "    ConditionState = REALLYDAMAGED\n"
    "      Model = Tank_D\n"
    "    End\n"
    "    ConditionState = RUBBLE\n"
    "      Model = Tank_R\n"
    "      Turret = None\n"
    "      TurretPitch = None\n"
    "      WeaponFireFXBone = PRIMARY None\n"
    "      WeaponLaunchBone = PRIMARY None\n"
    "      WeaponMuzzleFlash = PRIMARY None\n"
    "      ParticleSysBone = Smoke01 WreckSmoke\n"
    "    End\n"
    "    TrackMarks = TireTrack.tga\n"
    "    TreadAnimationRate = 6\n"
    "    TreadDebrisLeft = TreadDustLeft\n"
    "    TreadDebrisRight = TreadDustRight\n"
    "  End\n"
    "  WeaponSet\n"
    "    Conditions = None\n"
    "    Weapon = PRIMARY TankGun\n"
    "    Weapon = SECONDARY TankLaser\n"
    "  End\n"
    "  Locomotor = SET_NORMAL TankTreads\n"
    "  Body = ActiveBody ModuleTag_02\n"
    "    MaxHealth = 400\n"
    "    InitialHealth = 400\n"
    "  End\n"
    "  Behavior = AIUpdateInterface ModuleTag_03\n"
    "    Turret\n"
    "      TurretTurnRate = 120\n"
    "      ControlledWeaponSlots = PRIMARY SECONDARY\n"
    "    End\n"
    "  End\n"
    "  Behavior = TransitionDamageFX ModuleTag_04\n"
    "    ReallyDamagedParticleSystem1 = Bone:Smoke01 RandomBone:No PSys:WreckSmoke\n"
    "    ReallyDamagedFXList1 = Loc: X:0 Y:0 Z:6 FXList:FX_ShellHit\n"
    "  End\n"
    "  Behavior = SubObjectsUpgrade ModuleTag_05\n"
    "    TriggeredBy = Upgrade_TankSkirts\n"
    "    ShowSubObjects = Skirts\n"
    "  End\n"
    "  Behavior = SlowDeathBehavior ModuleTag_06\n"
    "    DeathTypes = ALL\n"
    "    SinkDelay = 4000\n"
    "    SinkRate = 4\n"
    "    DestructionDelay = 7000\n"
    "    FX = INITIAL FX_TankExplosion\n"
    "    OCL = INITIAL OCL_TankDebris\n"
    "  End\n"
    "  Geometry = BOX\n"
    "  GeometryMajorRadius = 14\n"
    "  GeometryMinorRadius = 9\n"
    "  GeometryHeight = 11\n"
    "  Shadow = SHADOW_VOLUME\n"
    "End\n\n"
    "Object TankShell\n"
    "  KindOf = PROJECTILE\n"
    "  Draw = W3DModelDraw ModuleTag_01\n"
    "    DefaultConditionState\n"
    "      Model = Shell\n"
    "    End\n"
    "  End\n"
    "  Behavior = DumbProjectileBehavior ModuleTag_02\n"
    "    FirstHeight = 2\n"
    "    SecondHeight = 2\n"
    "    FirstPercentIndent = 30%\n"
    "    SecondPercentIndent = 70%\n"
    "  End\n"
    "End\n\n"
    "Object TankLaserBeam\n"
    "  Draw = W3DLaserDraw ModuleTag_01\n"
    "    NumBeams = 4\n"
    "    InnerBeamWidth = 0.3\n"
    "    OuterBeamWidth = 1.6\n"
    "    InnerColor = R:255 G:120 B:100 A:250\n"
    "    OuterColor = R:70 G:0 B:0 A:150\n"
    "  End\n"
    "  ClientUpdate = LaserUpdate ModuleTag_02\n"
    "    TargetParticleSystem = Sparks\n"
    "  End\n"
    "  Behavior = LifetimeUpdate ModuleTag_03\n"
    "    MinLifetime = 400\n"
    "    MaxLifetime = 400\n"
    "  End\n"
    "End\n";

static const char weapons[] = "Weapon TankGun\n"
                              "  AttackRange = 70\n"
                              "  WeaponSpeed = 150\n"
                              "  WeaponRecoil = 3\n"
                              "  PrimaryDamage = 60\n"
                              "  PrimaryDamageRadius = 5\n"
                              "  DelayBetweenShots = 1500\n"
                              "  FireFX = FX_TankGunFire\n"
                              "  ProjectileObject = TankShell\n"
                              "  ProjectileExhaust = ShellTrail\n"
                              "  ProjectileDetonationFX = FX_ShellHit\n"
                              "End\n\n"
                              "Weapon TankLaser\n"
                              "  AttackRange = 55\n"
                              "  PrimaryDamage = 10\n"
                              "  DelayBetweenShots = 700\n"
                              "  LaserName = TankLaserBeam\n"
                              "  LaserBoneName = Laser\n"
                              "End\n";

static const char fx_lists[] =
    "FXList FX_TankGunFire\n"
    "  ParticleSystem\n    Name = MuzzleSmoke\n    OrientToObject = Yes\n  End\n"
    "  LightPulse\n    Color = R:255 G:190 B:90\n    Radius = 30\n"
    "    IncreaseTime = 0\n    DecreaseTime = 200\n  End\n"
    "End\n\n"
    "FXList FX_ShellHit\n"
    "  ParticleSystem\n    Name = HitFlash\n  End\n"
    "  ParticleSystem\n    Name = HitDust\n  End\n"
    "  ParticleSystem\n    Name = Sparks\n  End\n"
    "End\n\n"
    "FXList FX_TankExplosion\n"
    "  ParticleSystem\n    Name = Fireball\n    Offset = X:0 Y:0 Z:7\n  End\n"
    "  ParticleSystem\n    Name = BlastSmoke\n    Offset = X:0 Y:0 Z:9\n"
    "    InitialDelay = 200 200 UNIFORM\n  End\n"
    "  ParticleSystem\n    Name = Sparks\n    Count = 3\n    Offset = X:0 Y:0 Z:8\n  End\n"
    "  ParticleSystem\n    Name = BlastWave\n    Offset = X:0 Y:0 Z:0.5\n  End\n"
    "  LightPulse\n    Color = R:255 G:150 B:60\n    Radius = 70\n"
    "    IncreaseTime = 100\n    DecreaseTime = 900\n  End\n"
    "  TerrainScorch\n    Type = SCORCH_1\n    Radius = 22\n  End\n"
    "  ViewShake\n    Type = NORMAL\n  End\n"
    "End\n";

static const char creation_lists[] =
    "ObjectCreationList OCL_TankDebris\n  CreateDebris\n    ModelNames = Tank_Wheel Tank_Plate\n"
    "    Count = 7\n    Offset = X:0 Y:0 Z:7\n    Mass = 10\n    Disposition = RANDOM_FORCE\n"
    "    MinForceMagnitude = 14\n    MaxForceMagnitude = 20\n    MinForcePitch = 55\n"
    "    MaxForcePitch = 75\n    SpinRate = 400\n    Shadow = SHADOW_VOLUME\n  End\nEnd\n";

#define SMOKE "  Shader = ALPHA\n  ParticleName = Smoke.tga\n"
#define FIRE "  Shader = ADDITIVE\n  ParticleName = Fire.tga\n"
#define GLOW "  Shader = ADDITIVE\n  ParticleName = Halo.tga\n"
#define ONE_BURST "  SystemLifetime = 1\n"
#define TREAD_DUST(y)                                                                              \
    SMOKE "  BurstCount = 2 2\n  Lifetime = 24 24\n  Size = 3 4\n  SizeRate = 0.2 0.3\n"           \
          "  VolumeType = LINE\n  VolLineStart = X:-14 Y:" y " Z:1\n"                              \
          "  VolLineEnd = X:-9 Y:" y " Z:1\n  VelocityType = HEMISPHERICAL\n"                      \
          "  VelHemispherical = 0.1 0.2\n  VelocityDamping = 0.95 0.95\n"                          \
          "  Alpha1 = 0.3 0.4 0\n  Alpha2 = 0 0 24\n  Color1 = R:190 G:170 B:140 0\n"

static const struct burst {
    const char *name, *rest;
} bursts[] = {
    {"MuzzleSmoke", SMOKE ONE_BURST
     "  BurstCount = 10 10\n  Lifetime = 34 34\n  Size = 3 4\n  SizeRate = 0.15 0.25\n"
     "  VelocityType = ORTHO\n  VelOrthoX = 0.3 2\n  VelOrthoY = -0.35 0.35\n"
     "  VelOrthoZ = -0.2 0.35\n  VelocityDamping = 0.85 0.88\n  Gravity = 0.01\n"
     "  Alpha1 = 0.6 0.8 0\n  Alpha2 = 0 0 34\n"
     "  Color1 = R:255 G:220 B:160 0\n  Color2 = R:200 G:200 B:200 4\n"},
    {"ShellTrail", SMOKE "  BurstCount = 4 4\n  Lifetime = 14 14\n  Size = 1.4 1.8\n"
                         "  SizeRate = 0.1 0.15\n  Alpha1 = 0.4 0.5 0\n  Alpha2 = 0 0 14\n"
                         "  Color1 = R:230 G:225 B:215 0\n"},
    {"HitFlash", FIRE ONE_BURST
     "  BurstCount = 5 5\n  Lifetime = 12 12\n  Size = 6 9\n  SizeRate = 0.5 0.8\n"
     "  VelocityType = HEMISPHERICAL\n  VelHemispherical = 0.4 0.9\n  VelocityDamping = 0.85 0.9\n"
     "  Color1 = R:255 G:210 B:130 0\n  Color2 = R:0 G:0 B:0 12\n"},
    {"HitDust", SMOKE ONE_BURST
     "  BurstCount = 12 12\n  Lifetime = 45 45\n  Size = 4 6\n  SizeRate = 0.15 0.25\n"
     "  VelocityType = CYLINDRICAL\n  VelCylindricalRadial = 0.1 0.6\n"
     "  VelCylindricalNormal = 0.3 1.5\n  VelocityDamping = 0.88 0.9\n"
     "  Alpha1 = 0.6 0.8 0\n  Alpha2 = 0 0 45\n  Color1 = R:150 G:130 B:105 0\n"},
    {"Sparks", GLOW ONE_BURST
     "  BurstCount = 16 16\n  Lifetime = 16 26\n  Size = 2 3.5\n  Gravity = -0.09\n"
     "  VelocityType = HEMISPHERICAL\n  VelHemispherical = 0.8 2\n  VelocityDamping = 0.96 0.98\n"
     "  Color1 = R:255 G:235 B:170 0\n  Color2 = R:255 G:120 B:30 10\n"
     "  Color3 = R:0 G:0 B:0 26\n"},
    {"Fireball", FIRE
     "  SystemLifetime = 5\n  BurstCount = 5 5\n  Lifetime = 30 30\n  Size = 10 14\n"
     "  SizeRate = 0.3 0.5\n  VolumeType = SPHERE\n  VolSphereRadius = 5\n"
     "  VelocityType = HEMISPHERICAL\n  VelHemispherical = 0.6 1.7\n  VelocityDamping = 0.87 0.9\n"
     "  Gravity = 0.04\n  Color1 = R:255 G:220 B:150 0\n  Color2 = R:210 G:90 B:25 9\n"
     "  Color3 = R:0 G:0 B:0 30\n"},
    {"BlastSmoke", SMOKE
     "  SystemLifetime = 10\n  BurstCount = 2 2\n  Lifetime = 75 75\n  Size = 12 16\n"
     "  SizeRate = 0.15 0.25\n  VolumeType = SPHERE\n  VolSphereRadius = 7\n"
     "  VelocityType = HEMISPHERICAL\n  VelHemispherical = 0.3 0.9\n  VelocityDamping = 0.92 0.94\n"
     "  Gravity = 0.02\n  Alpha1 = 0.1 0.1 0\n  Alpha2 = 0.7 0.85 14\n  Alpha3 = 0 0 75\n"
     "  Color1 = R:150 G:80 B:40 0\n  Color2 = R:50 G:46 B:44 18\n"},
    {"BlastWave", GLOW ONE_BURST
     "  IsGroundAligned = Yes\n  BurstCount = 1 1\n  Lifetime = 14 14\n  Size = 25 25\n"
     "  SizeRate = 2 2\n  Color1 = R:255 G:190 B:110 0\n  Color2 = R:0 G:0 B:0 14\n"},
    {"WreckSmoke",
     SMOKE "  BurstDelay = 2 2\n  BurstCount = 1 1\n  Lifetime = 60 60\n  Size = 3 4\n"
           "  SizeRate = 0.12 0.2\n  VelocityType = CYLINDRICAL\n  VelCylindricalRadial = 0 0.05\n"
           "  VelCylindricalNormal = 0.3 0.4\n  VelocityDamping = 0.99 0.99\n"
           "  Alpha1 = 0.7 0.8 0\n  Alpha2 = 0 0 60\n"
           "  Color1 = R:255 G:130 B:40 0\n  Color2 = R:45 G:42 B:42 9\n"},
    {"TreadDustLeft", TREAD_DUST("7")},
    {"TreadDustRight", TREAD_DUST("-7")},
};

void put_combat_particle_systems(struct bytes *file) {
    for (const struct burst *burst = bursts; burst < bursts + COUNT_OF(bursts); burst++)
        put_text(file,
                 "ParticleSystem %s\n  Type = PARTICLE\n  AngleZ = 0 6.28\n"
                 "  SizeRateDamping = 1 1\n%sEnd\n\n",
                 burst->name, burst->rest);
}

void make_combat_definitions(struct workshop *shop) {
    static const char *const files[][2] = {
        {"Data/INI/Object/Tank.ini", tank},
        {"Data/INI/Weapon.ini", weapons},
        {"Data/INI/FXList.ini", fx_lists},
        {"Data/INI/ObjectCreationList.ini", creation_lists},
        {"Data/INI/Locomotor.ini",
         "Locomotor TankTreads\n  Surfaces = GROUND\n  Speed = 25\n  TurnRate = 90\n"
         "  Acceleration = 500\n  Appearance = TREADS\nEnd\n"},
        {"Data/INI/Upgrade.ini", "Upgrade Upgrade_TankSkirts\n  Type = PLAYER\nEnd\n"}};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        struct bytes file = {0};
        put_text(&file, "%s", files[i][1]);
        deliver(shop, files[i][0], &file);
    }
}
