; Follows gimp-2.scm or gimp-3.scm, which define mitsuite-load, mitsuite-apply and mitsuite-save.

(define (mitsuite-report images milliseconds)
  (gimp-message (string-append "MITSUITE-DONE " (number->string images) " " (number->string milliseconds))))

(define (mitsuite-batch operation images)
  (let ((start (gettimeofday)))
    (let loop ((i 0))
      (if (< i images)
          (let ((image (mitsuite-load "input.ppm")))
            (gimp-image-undo-disable image)
            (mitsuite-apply operation image)
            (mitsuite-save image (string-append "output-" (number->string i) ".ppm"))
            (gimp-image-delete image)
            (loop (+ i 1)))))
    (let ((end (gettimeofday)))
      (mitsuite-report images (+ (* 1000 (- (car end) (car start))) (quotient (- (cadr end) (cadr start)) 1000))))))
