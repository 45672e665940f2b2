<?php
// MediaWiki's LocalSettings.php. mediawiki_site.py sets WIKI_DATA.
$data = getenv( 'WIKI_DATA' );

// restore.py waits for this lock, so that no request writes after a reset.
$GLOBALS['requestsLock'] = fopen( "$data/requests.lock", 'c' );
flock( $GLOBALS['requestsLock'], LOCK_SH );

$wgSitename = 'Handbook';
$wgServer = 'http://127.0.0.1:' . ( $_SERVER['SERVER_PORT'] ?? 80 );
$wgScriptPath = '';
$wgLogos = [ '1x' => '/resources/assets/mediawiki.png' ];
$wgSecretKey = 'made-up-key-of-a-throwaway-wiki';
$wgPingback = false;
$wgEnableEmail = false;
$wgRateLimits = [];
$wgPasswordAttemptThrottle = [];
$wgPasswordDefault = 'B';

$wgDBtype = 'sqlite';
$wgDBname = 'data';
$wgDBservers = [ [
	'type' => 'sqlite',
	'host' => '',
	'dbname' => 'data',
	'dbFilePath' => "$data/data.sqlite3",
	'trxMode' => 'IMMEDIATE',
	'variables' => [ 'synchronous' => 'OFF' ],
	'flags' => 0,
	'load' => 1,
] ];
$wgUploadDirectory = "$data/files";
$wgCacheDirectory = "$IP/../cache";
$wgLocalisationCacheConf['store'] = 'array';
$wgParserCacheType = CACHE_NONE;
$wgSessionCacheType = CACHE_ACCEL;

wfLoadSkin( 'Vector' );
$wgDefaultSkin = 'vector';
$wgExtensionDirectory = "$IP/extensions-core";
$wgExtensionAssetsPath = '/extensions-core';
wfLoadExtension( 'WikiEditor' );
