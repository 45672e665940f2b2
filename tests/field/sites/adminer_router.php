<?php
// Serves Adminer. adminer_site.py sets SITE_DATA.
$data = getenv( 'SITE_DATA' );

// restore.py waits for this lock, so that no request writes after a reset.
$requestsLock = fopen( "$data/requests.lock", 'c' );
flock( $requestsLock, LOCK_SH );
chdir( "$data/files" );
$_SERVER['SCRIPT_FILENAME'] = "$data/files/index.php"; // Adminer also looks for a database beside its script
session_save_path( $data );

function adminer_object() {
	class LibraryAdminer extends Adminer {
		// SQLite has no accounts, so Adminer leaves the check to its host.
		function login( $login, $password ) {
			return $login === 'admin' && $password === 'admin-pass-123';
		}

		function credentials() {
			return [ '', '', '' ];
		}

		function head() {
			echo script( 'verifyVersion = function () {};' );
			return true;
		}

		function bruteForceKey() {
			return uniqid();
		}
	}
	return new LibraryAdminer();
}

// The other drivers would open connections, so only SQLite's form is accepted.
if ( ( $_POST['auth']['driver'] ?? 'sqlite' ) !== 'sqlite' ) {
	exit( 'Only SQLite 3 is served here.' );
}
require "{$_SERVER['DOCUMENT_ROOT']}/adminer.php";
