<?php
// Serves Shaarli, or from the command line stores the bookmarks it is given. shaarli_site.py sets SITE_DATA.
define( 'SITE_DATA', getenv( 'SITE_DATA' ) );

if ( PHP_SAPI === 'cli' ) {
	require './autoload.php';
	require_once './application/Utils.php';
	require_once './application/bookmark/LinkUtils.php';
	$bookmarks = new Shaarli\Bookmark\BookmarkArray();
	foreach ( json_decode( $argv[1] ) as $id => [ $title, $description, $tags, $private ] ) {
		$url = 'https://example.com/' . strtolower( strtr( $title, ' ', '-' ) );
		$created = new DateTime( "2025-03-1$id 12:00 UTC" );
		$fields = compact( 'url', 'title', 'description', 'tags', 'private', 'created' );
		$bookmarks[$id] = ( new Shaarli\Bookmark\Bookmark() )->fromArray( $fields )->setId( $id );
	}
	$bookmarks->reorder();
	$stored = base64_encode( gzdeflate( serialize( $bookmarks ) ) );
	file_put_contents( SITE_DATA . '/files/datastore.php', "<?php /* $stored */ ?>" );
	exit;
}

if ( is_file( '.' . parse_url( $_SERVER['REQUEST_URI'], PHP_URL_PATH ) ) ) {
	return false;
}

// restore.py waits for this lock, so that no request writes after a reset.
$requestsLock = fopen( SITE_DATA . '/requests.lock', 'c' );
flock( $requestsLock, LOCK_SH );
$_SERVER['SCRIPT_NAME'] = '/index.php';
require './index.php';
